import re

from django.apps.registry import Apps
from django.db import migrations

MISPLACED = re.compile(r"(.+? the main pot, [\d,]+)(; .+) (\([A-Za-z ]+\))")


def correct(apps: Apps, schema_editor: object) -> None:
    """The main pot's hand was named at the end of the line, after the side pot's winner."""
    games = apps.get_model("lobby", "SavedGame").objects
    hands = games.filter(game="poker", kind="hand", result__contains=" the main pot, ")
    for pk, result in list(hands.values_list("pk", "result")):
        if found := MISPLACED.fullmatch(result):
            games.filter(pk=pk).update(result=found.expand(r"\1 \3\2"))
    entries = apps.get_model("lobby", "LogEntry").objects
    for pk, data in entries.filter(game__game="poker", kind="hand").values_list("pk", "data").iterator():
        if found := MISPLACED.fullmatch(data["text"]):
            entries.filter(pk=pk).update(data={**data, "text": found.expand(r"\1 \3\2")})


class Migration(migrations.Migration):
    dependencies = [("poker", "0001_initial")]
    operations = [migrations.RunPython(correct, migrations.RunPython.noop)]
