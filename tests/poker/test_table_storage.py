"""What a table stores, and what a request to one costs."""

import json
import zipfile
from pathlib import Path

import pytest
from django.db import connection

from games.lobby.models import HiddenState, SavedGame
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand import codec
from games.poker.engine.table import dealt_hand
from games.poker.equity import calculator
from games.poker.live import all_ins
from games.poker.repository.codecs import tables
from tests.html import text
from tests.poker.test_tables import Seated, seats

FIRST_BACKUP = Path(__file__).parent.parent / "releases/0.1.0/backup.zip"


def rows_stored_by_the_first_release(table):
    with zipfile.ZipFile(FIRST_BACKUP) as backup:
        columns, *rows = map(json.loads, backup.read(f"{table}.jsonl").splitlines())
    return [dict(zip(columns, row, strict=True)) for row in rows]


def test_a_tables_state_is_written_as_the_first_release_wrote_it():
    states = [row["state"] for row in rows_stored_by_the_first_release("lobby_hiddenstate")]
    stored = [state for state in states if "table" in state]
    assert any(state["table"]["hand"] for state in stored)
    for state in stored:
        assert tables.write_state(tables.read_state(state)) == {**state, "notice": ""}


def test_a_hands_events_are_written_as_the_first_release_wrote_them():
    hands = {
        row["id"] for row in rows_stored_by_the_first_release("lobby_savedgame") if row["kind"] == "hand"
    }
    entries = [row for row in rows_stored_by_the_first_release("lobby_logentry") if row["game_id"] in hands]
    assert {"post", "cards", "gather", "pot"} <= {entry["kind"] for entry in entries}
    for entry in entries:
        written = codec.write_event(codec.read_event(entry["kind"], entry["data"]))
        assert json.dumps(written) == json.dumps([entry["kind"], entry["data"]])


@pytest.fixture
def pair(stacked):
    ann = Seated(players=seats("friend"))
    return ann, Seated(ann.id, "Bo")


@pytest.mark.django_db
@pytest.mark.parametrize("newer", ["row", "state"])
def test_a_table_from_a_later_release_is_refused_and_left_as_it_is(pair, client, newer):
    ann, _ = pair
    if newer == "row":
        SavedGame.objects.update(format_version=2)
    else:
        HiddenState.objects.update(state={"version": 2, "unheard of": []})
    before = HiddenState.objects.get().state
    assert "stored by a newer release" in text(client.get(f"/play/{ann.id}/"))
    assert ann.ask("pause").json()["error"]["code"] == "newer_format"
    assert HiddenState.objects.get().state == before


@pytest.mark.django_db
def test_a_hand_from_a_later_release_is_refused(pair, client):
    hand = pair[0].bet("fold").json()["view"]["last_hand"]["id"]
    SavedGame.objects.filter(slug=hand).update(format_version=2)
    assert "stored by a newer release" in text(client.get(f"/saved/{hand}/"))


@pytest.mark.django_db
def test_a_page_replays_the_betting_once(pair, client, monkeypatch):
    ann, bo = pair
    ann.bet("raise 20")
    bo.bet("raise 40")
    applied, apply = [], Betting.apply
    monkeypatch.setattr(
        Betting, "apply", lambda self, action: (applied.append(action.to), apply(self, action))
    )
    dealt_hand._replay.cache_clear()
    assert client.get(f"/play/{ann.id}/").status_code == 200
    assert applied == [20, 40]


def test_no_equity_is_worked_out_inside_a_transaction(transactional_db, pair, monkeypatch):
    in_transaction, calculate = [], calculator.calculate

    def watched(*arguments):
        in_transaction.append(connection.in_atomic_block)
        return calculate(*arguments)

    monkeypatch.setattr(calculator, "calculate", watched)
    all_ins._remembered.cache_clear()
    ann, bo = pair
    ann.bet("all-in")
    bo.bet("call")
    assert [ann.wait()["in_hand"] for _ in range(3)] == [True, True, False]
    assert set(in_transaction) == {False}
