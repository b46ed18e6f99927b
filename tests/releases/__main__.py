"""`python -m tests.releases` records this version: a backup with one of everything, what it should show,
and the public surface. A release's files are never changed afterwards.
"""

import json
import os
import tempfile
from importlib.metadata import version
from pathlib import Path

import django

with tempfile.TemporaryDirectory() as folder:
    os.environ |= {"TEST_DATABASE_URL": f"sqlite:///{folder}/db", "DJANGO_SETTINGS_MODULE": "tests.settings"}
    django.setup()

    from django.conf import global_settings, settings
    from django.core.management import call_command
    from django.test import Client
    from django.test.utils import setup_test_environment

    from games.lobby.models import SavedGame
    from games.poker.repository import sheets
    from tests.everything import token_of
    from tests.releases.contents import make_contents
    from tests.releases.surface import surface

    setup_test_environment()
    settings.PASSWORD_HASHERS, sheets.HANDS_A_SHEET = global_settings.PASSWORD_HASHERS, 3
    call_command("migrate", verbosity=0)
    owner, account = Client(), {"username": "Ann", "password": "only for this test"}
    made = make_contents(owner)
    owner.post("/account/sign-up/", account | dict.fromkeys(("password1", "password2"), account["password"]))
    owner.get("/poker/hands/")
    token = token_of(owner)
    games = [
        owner.get(f"/api/v1/saved/{slug}", headers={"Authorization": f"Bearer {token}"}).json()
        for slug in SavedGame.objects.values_list("slug", flat=True)
    ]
    here = Path(__file__).with_name(version("cardsite"))
    here.mkdir()
    call_command("backup", here / "backup.zip")
    shown = {"account": account, "token": token, "addresses": made, "games": games}
    (here / "shown.json").write_text(json.dumps(shown, ensure_ascii=False) + "\n", "utf-8")
    (here / "surface.txt").write_text("\n".join(surface()) + "\n", "utf-8")
