from django.db import migrations, models


class Migration(migrations.Migration):
    """Only Python's names change. The columns keep theirs."""

    dependencies = [("lobby", "0001_initial")]
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameField("run", "once", "idempotency_key"),
                migrations.AlterField(
                    "run",
                    "idempotency_key",
                    models.CharField(blank=True, db_column="once", max_length=64, null=True, unique=True),
                ),
                migrations.RenameField("savedgame", "once", "idempotency_key"),
                migrations.AlterField(
                    "savedgame",
                    "idempotency_key",
                    models.CharField(blank=True, db_column="once", max_length=64, null=True, unique=True),
                ),
                migrations.RenameField("savedgame", "asked", "oldest_valid_version"),
                migrations.AlterField(
                    "savedgame",
                    "oldest_valid_version",
                    models.PositiveIntegerField(db_column="asked", default=0),
                ),
            ]
        )
    ]
