"""The name that a visitor gets when they give none, and how a player called “You” is spoken of."""

import pytest
from django.contrib.auth.models import User

from games.highcard.wording import waiting_for
from games.kit.words import mend_you
from games.lobby.models import Participant
from games.poker.engine import Deal, judge
from tests.html import text
from tests.live import game_id, join, move
from tests.lobby.test_home import HIGH_CARD, POKER, YAHTZEE, listed, start

each_game = pytest.mark.parametrize("setup", [YAHTZEE, HIGH_CARD, POKER])


def first_name(address):
    return Participant.objects.get(game__slug=game_id(address), seat=0).name


@each_game
def test_a_blank_name_is_guest_and_later_the_last_one_used(owner, setup):
    assert first_name(start(owner, setup, name="")) == "Guest"
    start(owner, YAHTZEE, name="Ann")
    start(owner, YAHTZEE, name="Annie")
    assert first_name(start(owner, setup, name=" ")) == "Annie"


@each_game
def test_an_accounts_name_comes_first(owner, setup):
    owner.force_login(User.objects.create_user("carol"))
    start(owner, YAHTZEE, name="Ann")
    assert first_name(start(owner, setup, name="")) == "carol"


@pytest.mark.parametrize("setup", [YAHTZEE, f"{HIGH_CARD}?preset=choose", POKER])
def test_the_form_offers_the_name_that_was_used_to_join(owner, stranger, setup):
    join(stranger, start(owner, YAHTZEE), "Dee")
    assert 'value="Dee"' in stranger.get(setup).content.decode()


@each_game
def test_the_default_gives_way_to_a_name_that_was_typed(owner, setup):
    owner.post(YAHTZEE, {"name": "Bo", "who": "person"})
    assert first_name(start(owner, setup, name="")) == "Bo 2"


@each_game
def test_nobody_is_called_you_where_friends_can_join(owner, setup):
    assert first_name(start(owner, setup, name="You")) == "Guest"


def test_an_old_game_as_you_does_not_set_the_default(owner):
    assert first_name(start(owner, YAHTZEE, "easy", name="You")) == "You"
    assert first_name(start(owner, YAHTZEE, "easy", name="")) == "Guest"


def test_a_friend_is_not_told_that_an_old_game_waits_for_them(owner, stranger):
    address = start(owner, YAHTZEE)
    join(stranger, address, "Bo")
    Participant.objects.filter(name="Ann").update(name="You")
    assert listed(stranger)[address].endswith("Waiting for the player called “You”")
    assert "It is the turn of the player called “You”." in text(move(stranger, address, action="roll"))
    assert waiting_for(["You", "Bo"]) == "Waiting for the player called “You” and Bo"


@pytest.mark.parametrize(
    ("hands", "verdict", "reason"),
    [
        (["Qd3c", "Jd3h"], "You win with Queen High", "Your Queen High beats Bo's Jack High"),
        (["Qd3c", "Kd3h"], "Bo wins with King High", "Bo's King High beats your Queen High"),
        (["9dAc", "9hKc"], "You win with a Pair of Nines", "your ace kicker beats the king"),
    ],
)
def test_a_showdown_speaks_to_a_player_called_you(hands, verdict, reason):
    showdown = judge(Deal.parse("9s7h5c4d2s" if "A" not in hands[0] else "9s7hJc4d2s", hands, ["You", "Bo"]))
    assert showdown.verdict == verdict
    assert reason in showdown.winners[0].reason


@pytest.mark.parametrize(
    ("stored", "read"),
    [
        ("Bo's King High beats You's Queen High.", "Bo's King High beats your Queen High."),
        ("You's King High beats Bo's Queen High.", "Your King High beats Bo's Queen High."),
        (
            "Both have a Pair of Nines; You's Ace kicker wins.",
            "Both have a Pair of Nines; your Ace kicker wins.",
        ),
        ("You wins with a Flush", "You win with a Flush"),
        ("Bayou's Flush beats Thank You's Straight.", "Bayou's Flush beats Thank You's Straight."),
    ],
)
def test_stored_words_are_mended_as_they_are_read(stored, read):
    assert mend_you(stored) == read
