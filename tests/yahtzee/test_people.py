"""Names, and how each has done."""

from itertools import count

import pytest

from games.lobby.models import SavedGame
from games.yahtzee.engine.variants import VARIANTS
from tests.html import rows, text
from tests.live import move

PAD = "/yahtzee/scorepad/"
FORMS = count()


def start(client, names, **more):
    sent = {"name": names, "who": ["person"] * len(names), "csrfmiddlewaretoken": next(FORMS)}
    return client.post(PAD, sent | more)


def finish(client, scores, variant="yahtzee"):
    """A pad on which each name scores in Chance alone."""
    address = start(client, list(scores), variant=variant).url
    for seat, points in enumerate(scores.values()):
        for box in VARIANTS[variant].boxes:
            move(client, address, version=1, seat=seat, category=box, points=points if box == "chance" else 0)
    return address


@pytest.fixture
def family(owner):
    finish(owner, {"Mum": 20, "Dad": 10, "Zoë": 15})
    finish(owner, {"mum": 12, "Dad": 12})
    finish(owner, {"MUM ": 7, "ZOË": 28})
    finish(owner, {"Mum": 9, "Dad": 25}, "yatzy")


def test_wins_bests_averages_and_head_to_head_go_by_person_and_variant(owner, stranger, family):
    page = owner.get("/yahtzee/people/")
    assert rows(page)[1:] == [
        ["Mum", "3", "2", "20", "13.0"],
        ["Zoë", "2", "1", "28", "21.5"],
        ["Dad", "2", "1", "12", "11.0"],
    ]
    assert rows(page, 1)[1:] == [["Dad", "1", "1", "25", "25.0"], ["Mum", "1", "0", "9", "9.0"]]

    page = owner.get("/yahtzee/people/", {"name": "mum"})
    assert rows(page)[1:] == [["Dad", "2", "1", "1", "0"], ["Zoë", "2", "1", "0", "1"]]
    assert rows(page, 1)[1:] == [["Dad", "1", "0", "0", "1"]]
    assert "Dad" not in text(stranger.get("/yahtzee/people/", {"name": "mum"}))

    page = owner.get(PAD)
    assert page.context["known"] == ["Mum", "Dad", "Zoë"]
    assert ([row.name for row in page.context["rows"]], page.context["variant"].name) == (
        ["Mum", "Dad"],
        "yatzy",
    )


def test_names_that_the_site_gave_out_are_not_offered(owner):
    start(owner, ["Ann", ""])
    page = owner.get(PAD)
    assert (page.context["known"], [row.name for row in page.context["rows"]]) == (["Ann"], ["Ann", ""])


def test_one_person_cannot_have_two_cards(owner):
    page = start(owner, ["Mum", "mum"], variant="yatzy")
    assert (page.status_code, page.context["variant"].name) == (400, "yatzy")
    assert "Two players are called “Mum”" in text(page)


def test_a_finished_pad_is_corrected_and_the_win_follows(owner, stranger):
    address = finish(owner, {"Mum": 20, "Dad": 10})
    results = owner.get(address).url
    assert "Chance for Dad" in text(owner.get(results, {"seat": 1, "box": "chance"}))
    assert "Chance for Dad" not in text(stranger.get(results, {"seat": 1, "box": "chance"}))
    change = {"version": 1, "action": "correct", "seat": 1, "category": "chance"}
    assert move(stranger, address, choice=25, **change).status_code == 403
    move(owner, address, choice=25, **change)
    assert "Dad wins with 25 points" in text(owner.get(results))
    assert rows(owner.get("/yahtzee/people/"))[1] == ["Dad", "1", "1", "25", "25.0"]

    move(owner, address, choice="", **change)
    assert SavedGame.objects.get().in_play
    assert "once a game is finished" in text(owner.get("/yahtzee/people/"))


def test_dice_meant_for_a_card_that_is_full_are_not_offered_on_another(owner):
    address = start(owner, ["Mum", "Dad"]).url
    for box in VARIANTS["yahtzee"].boxes:
        move(owner, address, version=1, seat=0, category=box, dice="12346")
    assert b'id="box-chance"' in owner.get(address, {"seat": 1, "dice": "12346"}).content
    assert b'id="box-chance"' not in owner.get(address, {"seat": 0, "dice": "12346"}).content
