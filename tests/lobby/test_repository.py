from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
from django.db import IntegrityError, connections

from games.lobby.errors import NotFound
from games.lobby.models import LogEntry, Participant, SavedGame, Visitor
from games.lobby.saved import repository as saved
from games.lobby.saved.records import Audience, Draft, Event, Filters, Result, SaveRequest

pytestmark = pytest.mark.django_db

LOG = [
    Event("public", {"n": 1}),
    Event("for Ann", {}, Audience.SEAT, 0),
    Event("for Bo", {}, Audience.SEAT, 1),
    Event("mucked", {}, Audience.NOBODY, 1),
]
DRAFT = Draft("poker", "test", 1, "A game", ["Ann", "Bo"], {"a": 1}, LOG, Result("Over", ["Ann", "Bo"]))


@pytest.fixture
def ann():
    return Visitor.objects.create().pk


@pytest.fixture
def bo():
    return Visitor.objects.create().pk


def test_a_game_reads_back_as_it_was_saved(ann):
    record = saved.read(saved.create(DRAFT, SaveRequest(ann)), ann)
    assert (record.names, record.setup, record.summary.result) == (DRAFT.names, DRAFT.setup, DRAFT.result)


def test_a_reader_gets_only_the_entries_meant_for_them(ann, bo):
    game = saved.create(DRAFT, SaveRequest(ann))
    Participant.objects.filter(seat=1).update(visitor=bo)
    assert saved.read(game, None).log == saved.read(game, ann).log == [LOG[0]]
    assert saved.read(game, bo).log == [LOG[0], LOG[2]]


def test_a_shared_game_goes_only_with_its_last_keeper(ann, bo):
    game = saved.create(DRAFT, SaveRequest(ann))
    Participant.objects.filter(seat=1).update(visitor=bo)
    saved.delete(game, ann)
    assert [saved.list_for(visitor, Filters(), 1, 20).total for visitor in (ann, bo)] == [0, 1]
    saved.delete(game, bo)
    with pytest.raises(NotFound):
        saved.read(game, bo)
    assert not LogEntry.objects.exists()


def test_a_game_is_saved_whole_or_not_at_all(ann):
    with pytest.raises(IntegrityError):
        saved.create(replace(DRAFT, log=[Event("for whom?", {}, Audience.SEAT)]), SaveRequest(ann))
    assert not SavedGame.objects.exists()


@pytest.mark.django_db(transaction=True)
def test_saves_at_the_same_moment_lose_nothing_and_double_nothing(ann):
    def save_and_rename(number):
        try:
            game = saved.create(DRAFT, SaveRequest(ann, idempotency_key=str(number // 2)))
            saved.rename(game, ann, "Renamed")
        finally:
            connections.close_all()

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(save_and_rename, range(80)))
    assert (SavedGame.objects.filter(title="Renamed").count(), LogEntry.objects.count()) == (40, 160)
