from django.db import migrations, models


class Migration(migrations.Migration):
    """Every earlier hand is Hold'em, which is null, so neither database rewrites a row."""

    dependencies = [("poker", "0003_format_versions")]
    operations = [migrations.AddField("kepthand", "variant", models.CharField(max_length=10, null=True))]
