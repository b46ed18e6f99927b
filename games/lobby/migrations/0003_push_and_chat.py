from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def schedule_steps_to_come(apps: Any, schema_editor: Any) -> None:
    """A game that is overdue already was left by its players. It goes on waiting for a visitor."""
    games = apps.get_model("lobby", "SavedGame").objects.using(schema_editor.connection.alias)
    games.filter(in_play=True, due__gt=django.utils.timezone.now()).update(wake=models.F("due"))


class Migration(migrations.Migration):
    dependencies = [
        ("lobby", "0002_name_fields_plainly"),
    ]

    operations = [
        migrations.CreateModel(
            name="Announcement",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.CharField(max_length=22)),
            ],
        ),
        migrations.CreateModel(
            name="ChatLine",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=40)),
                ("text", models.CharField(max_length=200)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="ChatMute",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="hiddenstate",
            name="chat_is_public",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="participant",
            name="seen",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="savedgame",
            name="wake",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddIndex(
            model_name="savedgame",
            index=models.Index(
                condition=models.Q(("wake__isnull", False)), fields=["wake"], name="scheduled_games"
            ),
        ),
        migrations.AddField(
            model_name="chatline",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="chat", to="lobby.savedgame"
            ),
        ),
        migrations.AddField(
            model_name="chatline",
            name="visitor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lobby.visitor"
            ),
        ),
        migrations.AddField(
            model_name="chatmute",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lobby.savedgame"
            ),
        ),
        migrations.AddField(
            model_name="chatmute",
            name="visitor",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="lobby.visitor"
            ),
        ),
        migrations.RunPython(schedule_steps_to_come, migrations.RunPython.noop),
    ]
