"""Steps that are made with nobody watching. Time passes here by moving the clock."""

import asyncio
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import timedelta
from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import OperationalError, connection
from django.utils import timezone

from games.lobby.db import announcements
from games.lobby.live import repository
from games.lobby.models import SavedGame
from games.lobby.push.scheduler import LOOK_SECONDS, Scheduler, mark_present, wake
from tests.poker.test_tables import Seated, seats

pytestmark = pytest.mark.django_db


@pytest.fixture
def leave_alone(monkeypatch):
    """Call it to run the scheduler until it has nothing left to do. It gives the number of steps."""

    def run():
        for steps in range(5000):
            if not (waiting := repository.next_to_wake(1)):
                return steps
            monkeypatch.setattr(timezone, "now", lambda at=waiting[0][1]: at)
            wake(*waiting[0])
        raise AssertionError("The scheduler never stopped.")

    return run


def stored(table):
    return repository.load(table.id).state["table"]


def test_a_cash_table_that_everybody_has_left_stops_after_its_hand(leave_alone):
    ann = Seated(players=seats("friend"), clock=30)
    bo = Seated(ann.id, "Bo")
    first = ann if ann.view["your_turn"] else bo
    first.bet("fold")
    assert leave_alone() > 0
    # Hand 2 was dealt while they still counted as there, and its first player timed out.
    assert (stored(ann)["hands_dealt"], stored(ann)["hand"]["settled"]) == (2, True)


def test_a_cash_table_deals_no_hand_to_an_empty_room_and_goes_on_when_somebody_returns(
    leave_alone, monkeypatch
):
    ann = Seated(players=seats("friend"))
    bo = Seated(ann.id, "Bo")
    (ann if ann.view["your_turn"] else bo).bet("fold")
    SavedGame.objects.get(slug=ann.id).participants.update(seen=timezone.now() - timedelta(minutes=1))
    assert leave_alone() == 1
    assert stored(ann)["hands_dealt"] == 1
    assert ann.view["hand_number"] == 2


def test_a_sit_and_go_runs_on_to_its_end(leave_alone):
    ann = Seated(players=seats("casual", "casual"), clock=30, level_hands=1, buy_in=100)
    leave_alone()
    assert not SavedGame.objects.get(slug=ann.id).in_play


def test_bots_finish_a_game_of_yahtzee_by_themselves(api, leave_alone):
    game = api.with_token().post("yahtzee/games", players=[{"name": "Ann"}, {"who": "easy"}]).json()["id"]
    api.post(f"play/{game}/seat", seat=0, to="easy")
    leave_alone()
    assert not SavedGame.objects.get(slug=game).in_play


def test_a_step_that_another_server_has_claimed_is_left_to_it(monkeypatch):
    ann = Seated(players=seats("friend"), clock=30)
    Seated(ann.id, "Bo")
    [(game_id, at)] = repository.next_to_wake(1)
    monkeypatch.setattr(timezone, "now", lambda: at)
    assert repository.move_wake(game_id, old=at, new=at + timedelta(seconds=5))
    wake(game_id, at)
    assert stored(ann)["hand"]["actions"] == []
    wake(game_id, at + timedelta(seconds=5))  # That server has died.
    assert stored(ann)["hand"]["actions"] == [["fold", 0]]


def test_a_game_that_was_overdue_at_the_upgrade_waits_for_a_visitor():
    overdue, on_time = (Seated(players=seats("friend"), clock=30, level_hands=5) for _ in range(2))
    for table in (overdue, on_time):
        Seated(table.id, "Bo")
    SavedGame.objects.update(wake=None)
    SavedGame.objects.filter(slug=overdue.id).update(due=timezone.now() - timedelta(days=3))
    migration = import_module("games.lobby.migrations.0003_push_and_chat")
    migration.schedule_steps_to_come(apps, SimpleNamespace(connection=connection))
    assert [game_id for game_id, _ in repository.next_to_wake(5)] == [on_time.id]
    assert overdue.view["last_hand"]["number"] == 1


@pytest.fixture
def deserted(leave_alone, monkeypatch):
    """A cash table whose next deal is overdue, and whose players have been away for a minute."""
    ann = Seated(players=seats("friend"))
    bo = Seated(ann.id, "Bo")
    (ann if ann.view["your_turn"] else bo).bet("fold")
    later = timezone.now() + timedelta(minutes=1)
    monkeypatch.setattr(timezone, "now", lambda: later)
    wake(*repository.next_to_wake(1)[0])
    assert not repository.next_to_wake(1)
    return ann


def test_a_spectator_does_not_make_a_deserted_table_deal(deserted, api):
    assert api.get(f"play/{deserted.id}").json()["view"]["hand_number"] == 1


def test_a_player_whose_socket_stayed_open_does(deserted):
    live = repository.load(deserted.id)
    mark_present({(live.row, live.host)})
    wake(*repository.next_to_wake(1)[0])
    assert stored(deserted)["hands_dealt"] == 2


def test_signing_in_wakes_no_game_that_waits_for_a_visitor(deserted):
    announcements.players_changed(SavedGame.objects.all())
    assert not repository.next_to_wake(1)


def test_an_origin_that_is_no_address_is_refused(deserted, client):
    assert client.get(f"/play/{deserted.id}/socket/", headers={"Origin": "http://["}).status_code == 403


def test_a_step_that_cannot_be_stored_is_not_tried_without_a_pause(monkeypatch):
    tries, due = [], timezone.now()

    def full_disk(*_, **__):
        tries.append(1)
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(repository, "next_to_wake", lambda most: [("a game", due)])
    monkeypatch.setattr(repository, "move_wake", full_disk)

    async def for_a_while(threads):
        steps = asyncio.ensure_future(Scheduler(threads).make_steps())
        while not tries:
            await asyncio.sleep(0.01)
        with suppress(TimeoutError):
            await asyncio.wait_for(steps, 2 * LOOK_SECONDS)

    began = time.monotonic()
    with ThreadPoolExecutor(2) as threads, ThreadPoolExecutor(1) as loop:
        loop.submit(asyncio.run, for_a_while(threads)).result()
    assert len(tries) <= 1 + (time.monotonic() - began) / LOOK_SECONDS
