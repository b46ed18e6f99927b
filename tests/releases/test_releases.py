"""What every release stored still opens, and what it offered is still there."""

import json
import re
from importlib.metadata import version
from pathlib import Path

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from games.lobby.models import HiddenState, SavedGame
from games.lobby.registry import all_games
from games.poker.repository import sheets
from tests.html import text
from tests.releases.contents import make_contents
from tests.releases.surface import NEEDS, surface
from tests.server import Program, Visitor, serving, wait_for
from tests.site.test_operations import cardsite

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/backup.zip"))
ADDED_SINCE = {"0.1.0": {("poker", "tournament"), ("poker", "clock")}}
"""By version, the kinds of game that came after its backup. A new version has none."""
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)


def breaks(before, now):
    """What is gone, and what is newly demanded of something that was there."""
    gone = {line for line in before - now if NEEDS not in line}
    demanded = {line for line in now - before if NEEDS in line}
    subjects = {line.partition(": ")[0] for line in before}
    return sorted(gone | {line for line in demanded if line.partition(f" {NEEDS}")[0] in subjects})


def holds(old, new):
    """A later release may add fields."""
    if isinstance(old, dict):
        return all(name in new and holds(value, new[name]) for name, value in old.items())
    return len(old) == len(new) and all(map(holds, old, new)) if isinstance(old, list) else old == new


@each_release
def test_nothing_public_is_removed_or_changed(release):
    assert breaks(set((release / "surface.txt").read_text("utf-8").splitlines()), set(surface())) == []


def test_what_counts_as_a_break():
    before = {"f", "f: argument 0 a", f"f {NEEDS}a"}
    assert breaks(before, {"f", "f: argument 0 a", "f: a = 1", "g", f"g {NEEDS}b"}) == []
    assert breaks(before, {"f", "f: argument 0 b", f"f {NEEDS}b"}) == [f"f {NEEDS}b", "f: argument 0 a"]


def test_the_newest_backup_has_every_kind_of_game():
    """Kinds are added between releases, so this applies in full only once the version is raised."""
    games = json.loads((RELEASES[-1] / "shown.json").read_text("utf-8"))["games"]
    stored = {(each["game"], each["kind"]) for each in games}
    kinds = {(game.label, kind) for game in all_games() for kind in game.kinds}
    assert RELEASES[-1].name == version("cardsite")
    assert kinds - stored == ADDED_SINCE.get(RELEASES[-1].name, set())
    assert stored <= kinds


@pytest.mark.slow
def test_the_next_backup_would_have_one_of_everything(transactional_db, monkeypatch):
    monkeypatch.setattr(sheets, "HANDS_A_SHEET", 3)
    made = make_contents(owner := Client())
    owner.get("/poker/hands/")
    ours = [model for model in apps.get_models() if model.__module__.startswith("games.")]
    empty = {model.__name__ for model in ours if not model.objects.exists()}
    # PostgreSQL announces changes with NOTIFY, and keeps no rows for them.
    unused = {"Announcement"} if connection.vendor == "postgresql" else set()
    assert empty == {"Allowance", "Heartbeat"} | unused
    kinds = {(game.label, kind) for game in all_games() for kind in game.kinds}
    assert set(SavedGame.objects.values_list("game", "kind")) == kinds
    states = json.dumps([*HiddenState.objects.values()], default=str)
    assert [key for key in ("notebook", "omaha", "time_bank", "two_pairs") if key not in states] == []
    assert [
        name for name, address in made.items() if owner.get(address, follow=True).status_code != 200
    ] == []


@each_release
def test_a_backup_migrates_opens_replays_and_plays_on(release, tmp_path, database):
    shown = json.loads((release / "shown.json").read_text("utf-8"))
    made = shown["addresses"]
    assert cardsite(tmp_path, "restore", release / "backup.zip", **database)[0] == 0
    with serving(tmp_path, **database) as server:
        program, owner = Program(server, shown["token"]), Visitor(server)
        owner.post("/account/sign-in/", shown["account"])
        for game in shown["games"]:
            assert holds({**game, "url": ""}, {**program.get(f"saved/{game['id']}"), "url": ""}), game["kind"]
        for address in made.values():
            page = owner.get(address)
            for step in range(1, max(map(int, re.findall(r"\?step=(\d+)", page)), default=0)):
                assert "<h1>" in owner.get(f"{address}?step={step}")
        assert "Hero wins the pot, 33.00" in text(server.get(made["shared hand"]))
        assert "My opens" in owner.get("/poker/equity/")

        for name, fields in (
            ("table", {"action": "fold"}),
            ("yahtzee", {"action": "roll"}),
            ("high card", {"seat": 0}),
        ):
            before = program.get(route := made[name].strip("/"))["version"]
            owner.post(made[name], {"version": before, **fields})
            assert program.get(route)["version"] > before, name
        wait_for(lambda: "Added6" in text(owner.get(made["unfinished import"])))
        wait_for(lambda: "permanent link" in owner.get(made["simulation"]))
        totals = [
            owner.get(f"/highcard/simulate/{made[name].split('/')[-2]}/totals.csv")
            for name in ("simulation", "finished simulation")
        ]
        assert totals[0] == totals[1]
        assert "Net+$112.00" in text(owner.get("/poker/hands/statistics/?stakes=USD"))
