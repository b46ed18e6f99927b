"""The home page's games in progress."""

import re
from datetime import timedelta

from django.utils import timezone

from games.lobby.models import SavedGame
from games.yahtzee.live.driver import YahtzeeDriver
from tests.html import text
from tests.live import game_id, join, move

YAHTZEE, HIGH_CARD, POKER = "/yahtzee/", "/highcard/", "/poker/tables/"


def start(client, address, rival="friend", name="Ann"):
    return client.post(address, {"name": [name, "Bo"], "who": ["person", rival], "deck": "standard"}).url


def listed(client):
    """What each tile says, by its game's address."""
    page = client.get("/").content.decode()
    section = re.search(r'<section id="in-progress".*?</section>', page, re.S)
    tiles = re.findall(r'href="(/play/[^"]+)">(.*?)</a>', section[0] if section else "", re.S)
    return {address: text(tile) for address, tile in tiles}


def test_nobody_sees_a_game_that_they_have_no_part_in(owner, stranger, client):
    address = start(owner, YAHTZEE)
    stranger.get(address)
    assert listed(stranger) == listed(client) == {}
    assert "in progress" not in text(client.get("/"))


def test_the_turn_passes_from_one_home_page_to_the_other(owner, stranger):
    address = start(owner, YAHTZEE)
    assert "1 seat open" in listed(owner)[address]
    join(stranger, address, "Bo")
    assert listed(owner)[address].endswith("Ann, Bo Your turn")
    assert listed(stranger)[address].endswith("Waiting for Ann")

    move(owner, address, action="roll")
    move(owner, address, action="score", category="chance")
    assert listed(owner)[address].endswith("Waiting for Bo")
    assert listed(stranger)[address].endswith("Your turn")


def test_in_high_card_it_is_everybodys_turn_until_they_flip(owner, stranger):
    address = start(owner, HIGH_CARD)
    join(stranger, address, "Bo")
    assert all("Your turn" in listed(each)[address] for each in (owner, stranger))
    move(owner, address, seat=0)
    assert "Waiting for Bo" in listed(owner)[address]
    assert "Your turn" in listed(stranger)[address]


def test_at_a_poker_table_it_is_the_turn_of_whoever_may_bet(owner, stranger):
    address = start(owner, POKER)
    assert "Your turn" not in listed(owner)[address]
    join(stranger, address, "Bo")
    turns = ["Your turn" in listed(each)[address] for each in (owner, stranger)]
    assert turns == ["Your turn" in text(each.get(address)) for each in (owner, stranger)]
    assert sorted(turns) == [False, True]


def test_games_that_wait_for_you_come_first(owner):
    older = start(owner, YAHTZEE, "easy")
    newer = start(owner, POKER)
    assert list(listed(owner)) == [older, newer]


def test_a_finished_game_is_not_listed(owner):
    address = owner.post(HIGH_CARD, {"name": ["Ann", "Bo"], "who": ["person", "top"], "deck": "1-2"}).url
    assert address in listed(owner)
    move(owner, address, seat=0)
    assert listed(owner) == {}


def test_looking_moves_no_game_on(owner):
    address = start(owner, YAHTZEE, "easy")
    move(owner, address, action="roll")
    move(owner, address, action="score", category="chance")
    game = SavedGame.objects.filter(slug=game_id(address))
    game.update(due=timezone.now() - timedelta(minutes=1))
    before = game.get().version
    assert "Waiting for Bo" in listed(owner)[address]
    assert game.get().version == before


def test_a_broken_game_leaves_the_home_page_working(owner, monkeypatch):
    address = start(owner, YAHTZEE, "easy")
    monkeypatch.setattr(YahtzeeDriver, "seats_to_move", lambda self, live: 1 / 0)
    assert address in listed(owner)
