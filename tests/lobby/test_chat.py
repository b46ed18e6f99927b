"""Chat, which every game with friends has."""

import pytest
from django.test import Client

from games.lobby.models import ChatLine
from tests.everything import PAIR
from tests.html import text
from tests.live import game_id, join, move, version

pytestmark = pytest.mark.django_db


@pytest.fixture(params=["/poker/tables/", "/yahtzee/", "/highcard/"])
def game(request, owner, stranger):
    """Ann is the host, and the stranger has joined as Bo."""
    address = owner.post(request.param, PAIR | {"deck": "standard"}).url
    join(stranger, address, "Bo")
    return address


def reads(client, game, words):
    return words in text(client.get(game))


def test_players_read_it_and_spectators_only_if_the_host_allows(game, owner, stranger, api):
    stranger.post(game, {"text": "Good luck"})
    assert reads(owner, game, "Bo Good luck")
    assert not reads(Client(), game, "Good luck")
    assert api.get(f"play/{game_id(game)}").json()["chat"] == []
    assert stranger.post(game, {"spectators": "yes"}).status_code == 403
    owner.post(game, {"spectators": "yes"})
    assert reads(Client(), game, "Bo Good luck")
    assert reads(stranger, game, "Spectators can read the chat")
    assert Client().post(game, {"text": "Boo"}).status_code == 403


def test_it_is_text(game, owner, stranger):
    stranger.post(game, {"text": "<b>{{ 1 }}</b> 👨‍👩‍👧"})
    assert "&lt;b&gt;{{ 1 }}&lt;/b&gt; 👨‍👩‍👧" in owner.get(game).content.decode()


def test_muting_hides_what_was_said_until_it_is_undone(game, owner, stranger):
    stranger.post(game, {"text": "Rude"})
    assert stranger.post(game, {"mute": 0}).status_code == 403
    owner.post(game, {"mute": 1})
    assert not reads(owner, game, "Rude")
    assert reads(stranger, game, "The host has muted you")
    assert stranger.post(game, {"text": "Ruder"}).status_code == 403
    owner.post(game, {"unmute": 1})
    assert reads(owner, game, "Bo Rude")


def test_a_refused_message_is_kept_and_a_double_tap_is_one(game, owner):
    refused = owner.post(game, {"text": "x" * 201})
    assert (refused.status_code, "x" * 201 in refused.content.decode()) == (400, True)
    assert owner.post(game, {"text": "  "}).status_code == 400
    for _ in range(2):
        owner.post(game, {"text": "👍"})
    assert ChatLine.objects.count() == 1


def test_its_limits(owner, stranger, settings):
    game = owner.post("/yahtzee/", PAIR).url
    join(stranger, game, "Bo")
    for number in range(52):
        stranger.post(game, {"text": f"Line {number}"})
    assert [line.text for line in ChatLine.objects.order_by("pk")] == [f"Line {n}" for n in range(2, 52)]
    settings.RATE_LIMITS = True
    answers = [owner.post(game, {"text": f"More {number}"}).status_code for number in range(21)]
    assert answers == [302] * 20 + [429]


def test_it_makes_no_move_stale_and_goes_with_the_game(owner, stranger):
    game = owner.post("/highcard/", PAIR | {"deck": "1 2"}).url
    join(stranger, game, "Bo")
    seen = version(owner, game)
    stranger.post(game, {"text": "Go on"})
    assert move(owner, game, version=seen, seat=0).status_code == 302
    move(stranger, game, seat=1)
    assert not ChatLine.objects.exists()


def test_a_game_without_friends_has_none(owner):
    game = owner.post("/yahtzee/", {"name": ["Ann", ""], "who": ["person", "easy"]}).url
    assert not reads(owner, game, "Nobody has said anything")
    assert "nobody here to chat with" in text(owner.post(game, {"text": "Hello?"}))
