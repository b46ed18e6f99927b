from django.db import migrations, models


class Migration(migrations.Migration):
    """The columns may be null and have no default, so neither database rewrites a row."""

    dependencies = [("poker", "0002_name_the_main_pots_hand")]
    operations = [
        migrations.AddField("handimport", "format_version", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("handsheet", "format_version", models.PositiveSmallIntegerField(null=True)),
        migrations.AddField("kepthand", "facts_version", models.PositiveSmallIntegerField(null=True)),
    ]
