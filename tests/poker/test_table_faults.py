"""Nothing that happens at a table may leave it stuck."""

import re

import pytest
from django.db.models import F
from django.test import Client

from games.lobby.models import HiddenState, Participant, SavedGame
from games.poker.engine.table import dealing as engine
from games.poker.engine.table import dealt_hand
from games.poker.engine.table.config import TableConfig
from games.poker.repository import collection
from games.poker.repository.codecs import played_hands
from tests.html import rows, text
from tests.poker.test_tables import Seated, seats

pytestmark = pytest.mark.django_db


def nets(player):
    return {row["name"]: row["net"] for row in player.view["ledger"]}


def broken(*arguments, **options):
    raise ZeroDivisionError


@pytest.fixture
def pair(stacked):
    """Heads-up with no clock. Ann is the host and is to act."""
    ann = Seated(players=seats("friend"))
    return ann, Seated(ann.id, "Bo")


@pytest.mark.parametrize("how", ["fold", "timeout"])
def test_everybody_folds_to_a_big_blind_after_the_last_one_has_left(stacked, client, how):
    stacked.cards = "2c 3c 4c 5c 6c 7c 8c 9c Tc Jc Qc Kc Ac"
    ann = Seated(players=seats("friend", "friend", "friend"), clock=30)
    players = {"Ann": ann} | {name: Seated(ann.id, name) for name in ("Bo", "Cy", "Di")}

    def fold_round():
        while (view := ann.view)["in_hand"]:
            if how == "timeout" and len(view["names"]) == 3:
                ann.wait()
            else:
                assert players[view["names"][view["to_act"]]].bet("fold").status_code == 200

    while len(ann.view["names"]) < 4 or ann.view["names"][1] == "Ann":
        fold_round()
        ann.wait()
    fold_round()
    leaver = players[ann.view["names"][1]]
    leaver.hand_over(leaver.view["you"]["chair"], "open")
    before, view = nets(ann), ann.wait()
    assert [event["what"] for event in view["events"] if event["kind"] == "post"] == ["big_blind"]

    fold_round()
    last = ann.view["last_hand"]
    assert (last["text"], nets(ann)) == (f"Everybody folds to {view['names'][0]}", before)
    assert "10 goes back to" in text(client.get(f"/saved/{last['id']}/"))


@pytest.mark.parametrize("setup", [{}, {"clock": 30}, {"level_hands": 5}])
def test_deleting_the_table_on_your_turn_folds_your_hand(stacked, setup):
    ann = Seated(players=seats("friend"), **setup)
    bo = Seated(ann.id, "Bo")
    ann.bet("raise 30")
    assert bo.api.send("delete", f"saved/{ann.id}").status_code == 204
    assert (ann.view["last_hand"]["text"], bo.view["cards"]) == ("Ann wins the pot, 20", [])
    assert bo.api.get("saved", kind="hand").json()["games"] == []


def test_a_table_that_release_0_1_left_frozen_goes_on(pair):
    ann, _ = pair
    ann.bet("raise 30")
    Participant.objects.filter(seat=1).update(visitor=None)
    SavedGame.objects.update(version=F("version") + 1)
    assert Seated(ann.id, "Cy").joined.status_code == 200
    assert nets(ann) == {"Ann": 10, "Cy": 0, "Bo": -10}


def test_a_new_visitor_who_is_given_an_old_ones_number_does_not_get_their_stack(pair):
    """A restore starts its numbers again after the highest that is left."""
    ann, bo = pair
    ann.bet("raise 30")
    bo.bet("fold")
    bo.hand_over(1, "open")
    Participant.objects.filter(game__kind="table", seat=None).order_by("pk").last().delete()
    joined = bo.api.post(f"play/{ann.id}/join", name="Cy").json()
    assert (joined["view"]["you"]["stack"], nets(ann)) == (1000, {"Ann": 10, "Cy": 0, "Bo": -10})


def test_leaving_twice_is_leaving_once(pair):
    assert [pair[1].hand_over(1, "open").status_code for _ in range(2)] == [200, 200]


@pytest.mark.parametrize(
    "place", [(played_hands, "to_draft"), (collection, "to_row"), (collection, "keep_played")]
)
@pytest.mark.parametrize("how", ["fold", "timeout"])
def test_a_hand_that_cannot_be_finished_is_called_off(stacked, monkeypatch, caplog, how, place):
    ann = Seated(players=seats("friend"), clock=30)
    bo = Seated(ann.id, "Bo")
    ann.bet("raise 300")
    with monkeypatch.context() as patched:
        patched.setattr(*place, broken)
        if how == "fold":
            assert "fault on our side" in bo.bet("fold").json()["error"]["message"]
        bo.wait() if how == "timeout" else None
    assert "ZeroDivisionError" in caplog.text
    assert (nets(ann), ann.view["in_hand"]) == ({"Ann": 0, "Bo": 0}, False)
    said = "Hand 1 was called off through a fault on our side. Everybody has their chips back."
    assert said in text(Client().get(f"/play/{ann.id}/"))

    assert ann.wait()["hand_number"] == 2
    assert bo.bet("fold").json()["view"]["notice"] == ""


def test_a_hand_that_cannot_be_shown_is_called_off(pair):
    ann, _ = pair
    state = HiddenState.objects.get().state
    state["table"]["hand"]["cards"] = []
    HiddenState.objects.update(state=state)
    assert ("called off" in ann.view["notice"], nets(ann)) == (True, {"Ann": 0, "Bo": 0})


def test_a_table_that_cannot_deal_is_paused_and_can_still_be_closed(pair, monkeypatch):
    ann, _ = pair
    ann.bet("fold")
    monkeypatch.setattr(engine, "shuffled", broken)
    view = ann.wait()
    assert (view["paused"], "paused through a fault" in view["notice"]) == (True, True)
    assert (ann.ask("close").json()["in_play"], nets(ann)) == (False, {"Bo": 5, "Ann": -5})


def test_blinds_stop_rising_once_the_big_one_is_all_the_chips():
    config = TableConfig(seats=2, buy_in=1000, level_hands=1)
    assert [config.blinds(hands).big_blind for hands in (9, 10, 11, 5000)] == [1000, 2000, 2000, 2000]


def test_a_hand_of_endless_raises_must_end(pair, monkeypatch):
    monkeypatch.setattr(dealt_hand, "MOST_ACTIONS", 2)
    ann, bo = pair
    ann.bet("raise 20")
    bo.bet("raise 30")
    assert ann.view["legal"] == {"call": 10, "min_raise_to": 1000, "max_raise_to": 1000}
    assert "the only raise is all-in" in ann.bet("raise 40").json()["error"]["message"]
    assert ann.bet("raise 1000").status_code == 200


def test_a_table_at_which_150_have_sat_opens_in_settle_up(pair, client):
    ann, _ = pair
    state = HiddenState.objects.get().state
    gone = {**state["table"]["players"][0], "visitor": None, "chair": None}
    state["table"]["players"] += [
        {**gone, "name": f"Guest {net:+}", "stack": 1000 + net} for net in (*range(-74, 0), *range(1, 75))
    ]
    HiddenState.objects.update(state=state)
    link = re.search(r'href="([^"]+)">Open in Settle up', client.get(f"/play/{ann.id}/").content.decode())[1]
    assert sorted(rows(client.get(link))[1:]) == sorted(
        [f"Guest -{net}", f"Guest +{net}", str(net)] for net in range(1, 75)
    )
