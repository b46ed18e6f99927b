"""What Who won?, Side pots and Settle up must not get wrong about a real table."""

import pytest

from games.lobby.models import SavedGame
from tests.html import rows, text, value

pytestmark = pytest.mark.django_db

# Ann and Bo tie for 15, so the odd chip shows where the button is.
WITH_A_BLANK_ROW = {
    "name": ["", "Ann", "Bo", "Cy"],
    "put_in": ["", "5", "5", "5"],
    "hand": ["", "1", "1", "folded"],
}


@pytest.mark.parametrize("step", range(2, 6))
def test_nobody_is_both_ahead_and_the_winner(owner, saved_deal, step):
    page = text(owner.get(saved_deal, {"step": step}))
    assert ("Ahead" in page, "Ann wins" in page, "Winner" in page) == (step < 4, step >= 4, step >= 4)


def test_a_split_on_the_board_names_those_who_share(client):
    page = client.get("/poker/showdown/?board=9c8d7c6h5d&hand=2s2c&name=Ann&hand=3h3s&name=You")
    assert "so Ann and you split the pot" in text(page)


def test_a_blank_row_does_not_move_the_button(client):
    page = client.get("/poker/pots/", {**WITH_A_BLANK_ROW, "button": 2})
    assert [row[:3] for row in rows(page, 2)[1:3]] == [["Ann On the button.", "5", "7"], ["Bo", "5", "8"]]
    assert rows(client.get(value(page, "link")), 2) == rows(page, 2)


@pytest.mark.parametrize(("button", "cause"), [(1, "blank row"), (5, "The button"), (0, "The button")])
def test_the_button_must_be_with_a_player(client, button, cause):
    page = client.get("/poker/pots/", {**WITH_A_BLANK_ROW, "button": button})
    assert page.status_code == 400
    assert cause in text(page)


def test_an_uncalled_bet_is_not_won(owner):
    page = owner.post("/poker/pots/?name=Ann&put_in=30&hand=1&name=Bo&put_in=100&hand=2", follow=True)
    assert rows(page, 2)[2][1:3] == ["100", "0 70 back"]
    assert SavedGame.objects.get().result == "60 to Ann; 70 uncalled, back to Bo"


def test_a_blank_stack_is_nothing(client):
    page = client.get("/poker/settle/", {"name": ["Ann", "Bo"], "bought": ["20", "20"], "stack": ["40", " "]})
    assert rows(page)[1:] == [["Bo", "Ann", "20"]]
