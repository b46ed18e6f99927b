"""The calculator saves the row that was chosen, and loses no saved range without asking."""

import re

import pytest
from django.test import Client

from games.lobby.errors import Busy
from games.poker.models import SavedRange
from games.poker.services import equity as services
from tests.html import text, value


def press(client, rows=("22", "KK+"), **fields):
    return client.post("/poker/equity/", {"question": "yes", "range": rows, "seat": 2, **fields}, follow=True)


def answer_to(page):
    return {"was": re.search(r'name="was" value="(\w+)"', page.content.decode())[1]}


def saved():
    return dict(SavedRange.objects.values_list("name", "text"))


@pytest.fixture
def kept(owner):
    press(owner, ["22", "AA"], range_name="Opens", save="")


def test_saving_twice_keeps_one_range_and_asks_nothing(owner):
    for _ in range(2):
        assert "Player 2's range is saved as “Opens”." in text(press(owner, range_name="Opens", save=""))
    assert saved() == {"Opens": "KK+"}


@pytest.mark.usefixtures("kept")
def test_replacing_asks_and_the_answer_can_be_sent_twice(owner):
    asked = press(owner, range_name=" Opens ", save="")
    assert "Replace “Opens”? It holds AA" in text(asked)
    assert "is saved" not in text(asked)
    assert saved() == {"Opens": "AA"}
    for _ in range(2):
        assert "is saved" in text(press(owner, range_name="Opens", keep="", **answer_to(asked)))
    assert saved() == {"Opens": "KK+"}


@pytest.mark.usefixtures("kept")
def test_deleting_asks_and_says_only_what_happened(owner):
    asked = press(owner, delete="Opens")
    assert ("Delete “Opens”?" in text(asked), saved()) == (True, {"Opens": "AA"})
    assert "“Opens” is deleted" in text(press(owner, forget="Opens", **answer_to(asked)))
    again = text(press(owner, forget="Opens", **answer_to(asked)))
    assert ("is deleted" in again, "no saved range by that name" in again) == (False, True)
    assert saved() == {}


@pytest.mark.usefixtures("kept")
@pytest.mark.parametrize("button", [{"keep": "", "range_name": "Opens"}, {"forget": "Opens"}])
def test_an_old_answer_cannot_lose_a_newer_range(owner, button):
    asked = press(owner, delete="Opens")
    SavedRange.objects.update(text="JJ")
    assert "It holds JJ" in text(press(owner, **button, **answer_to(asked)))
    assert saved() == {"Opens": "JJ"}


def test_the_chosen_row_stays_chosen_when_blank_rows_are_dropped(owner):
    refused = press(owner, ["", "AA", "KK"], seat=2, range_name="", save="")
    assert (refused.context["rows"], value(refused, "kept-seat")) == (["AA", "KK"], "1")
    press(owner, ["", "AA", "KK"], seat=2, range_name="Aces", save="")
    assert saved() == {"Aces": "AA"}


@pytest.mark.parametrize(
    ("seat", "cause"),
    [("", "whole number"), ("0", "from 1 to 3"), ("4", "from 1 to 3"), ("1", "no range"), ("3", "“ZZ”")],
)
def test_a_row_that_cannot_be_saved_is_refused_and_no_other_is_saved(owner, seat, cause):
    page = press(owner, ["", "AA", "ZZ"], seat=seat, range_name="Mine", save="")
    assert (page.status_code, cause in text(page), saved()) == (400, True, {})
    assert b'value="Mine"' in page.content


@pytest.mark.usefixtures("kept")
def test_only_asking_needs_no_token(owner):
    careless = Client(enforce_csrf_checks=True)
    careless.cookies = owner.cookies
    assert press(careless).status_code == 200
    for button in ({"save": ""}, {"keep": ""}, {"forget": "Opens"}, {"refine": "1"}):
        assert press(careless, range_name="Opens", **button).status_code == 403
    assert careless.post("/poker/equity/", {"forget": "Opens"}).status_code == 403
    owner.get("/poker/equity/", {"forget": "Opens", "keep": "", "range": "22", "range_name": "Opens"})
    assert saved() == {"Opens": "AA"}


@pytest.mark.parametrize("other", ["", "ZZ", "AhKh"])
def test_a_range_that_was_saved_shows_no_error_about_the_other_rows(owner, other):
    page = press(owner, ["AhKh", other], seat=1, range_name="Mine", save="")
    assert (page.status_code, saved()) == (200, {"Mine": "AhKh"})
    assert (text(page).count("is saved as"), b'id="error"' in page.content) == (1, False)
    assert owner.get("/poker/equity/", {"range": ["AhKh", other]}).status_code == 400


def test_nor_does_it_when_the_site_is_too_busy_to_answer_the_question(owner, monkeypatch):
    def refuse(question, seed):
        raise Busy("Too busy.", retry_after=1)

    monkeypatch.setattr(services, "study", refuse)
    page = press(owner, range_name="Mine", save="")
    assert (page.status_code, "is saved as" in text(page)) == (200, True)
