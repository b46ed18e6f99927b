"""A hand that is shared with its names hidden gives none of them away."""

import random

import pytest
from django.test import Client

from games.poker.engine.hand.events import ExplainedPot
from games.poker.engine.hand.log import hand_log
from games.poker.engine.variants import HOLDEM
from games.poker.histories.renaming import renamed
from tests.html import rows, value
from tests.live import game_id, join, move, without_tokens
from tests.poker.histories.exports import EXPORT
from tests.poker.histories.played import random_play
from tests.poker.histories.samples import NOW, PHH, STARS, changed, log
from tests.poker.importing import listed, upload

pytestmark = pytest.mark.django_db

RARE = ("Xanthe", "Quibb")
AWKWARD = [("a", "Flush"), ("You", "Player 2"), ("Aces", "Hero")]
GG = changed(STARS, "PokerStars Hand #1001: ", "Poker Hand #HD1001:")
FILES = {
    "PokerStars": STARS,
    "GGPoker": GG,
    "PokerNow": log(NOW),
    "PokerNow as JSON": EXPORT,
    "PHH": f"{PHH}_you = 'Ann'\nevent = 'At Ann and Zoë'\n",
}
# The better hand shows last, or the other would muck and the reason would name nobody.
DEALS = {"a kicker": "Ah Ac Qs Kd As 9d 7h 4c 2s", "a split": "Ah Ac Kd Ks Js 9d 7h 4c 2s"}


def hidden_pages(client):
    """Every step of the client's only hand, and last its review, as a stranger sees them."""
    [hand] = listed(client)
    link = value(client.post(hand, {"share": "", "hide_names": "on"}, follow=True), "link")
    review = Client().get(link, {"review": "yes"})
    pages = [*(Client().get(link, {"step": step}) for step in range(review.context["last"] + 1)), review]
    assert {page.status_code for page in pages} == {200}
    return pages


def markup(client):
    return [
        without_tokens(page).replace(game_id(page.wsgi_request.path), "") for page in hidden_pages(client)
    ]


def played_here(names):
    host, friend = Client(), Client()
    table = host.post("/poker/tables/", {"name": [names[0], ""], "who": ["person", "friend"]}).url
    join(friend, table, names[1])
    for action in ("call", *["check"] * 7):
        move(host if host.get(table).context["your_turn"] else friend, table, action=action)
    return host


def imported(content, names):
    report = upload(client := Client(), changed(content, "Ann", names[0], "Zoë", names[1])).url
    if "Your hand is" in content:
        client.post(report, {"you": names[0]})
    return client


def check(client_with):
    """A name such as “a” cannot be searched for, so the pages must be the same whatever the names are."""
    pages = markup(client_with(RARE))
    assert "Your decisions" in pages[-1]
    assert [name for name in RARE if name in "".join(pages)] == []
    for names in AWKWARD:
        assert markup(client_with(names)) == pages, names


@pytest.mark.parametrize("deal", DEALS)
def test_a_hand_played_here(stacked, deal):
    stacked.cards = DEALS[deal]
    check(played_here)


@pytest.mark.parametrize("source", FILES)
def test_an_imported_hand(source):
    check(lambda names: imported(FILES[source], names))


def test_the_reason_is_still_given(stacked):
    stacked.cards = DEALS["a split"]
    assert "Player 1 splits the pot with Hero" in rows(hidden_pages(played_here(RARE))[-2])[1][2]


def test_reasons_are_those_of_a_table_that_had_the_new_names():
    chance, reasons = random.Random(9), ""
    for _ in range(300):
        play = random_play(chance, ante=chance.choice([0, 1]))
        seats = range(len(play.hands))
        muckers = [seat for seat in seats if chance.random() < 0.5]
        old, new = [f"Old {seat}" for seat in seats], [f"New {seat}" for seat in seats]
        stored, expected = (list(hand_log(play, names, muckers=muckers)) for names in (old, new))
        assert renamed(stored, new, HOLDEM) == expected
        reasons += "".join(event.reason for event in expected if isinstance(event, ExplainedPot))
    assert all(words in reasons for words in ("odd chip", "split", "Nobody else", "Everybody else"))
