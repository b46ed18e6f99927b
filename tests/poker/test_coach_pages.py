import pytest

from games.lobby.models import SavedGame
from games.poker.equity.combos import MEMBERS, NAMES
from tests.html import rows, text
from tests.live import join, move

pytestmark = pytest.mark.usefixtures("stacked")


def table(client, rival):
    return client.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", rival]}).url


def test_a_hint_against_bots_and_a_review_of_ones_own_decisions(owner, stranger):
    address = table(owner, "shark")
    hint = owner.get(address, {"hint": "1-3"})
    assert "Equity about 82%; pot odds 25%" in text(hint)
    assert "optimal" not in text(hint)
    assert "Equity about" not in text(stranger.get(address, {"hint": "1-3"}))

    move(owner, address, action="fold")
    hand = SavedGame.objects.get(kind="hand").get_absolute_url()
    _, chose, estimate, _ = rows(owner.get(hand, {"review": "yes"}))[1]
    assert (chose, "Fold" in estimate) == ("Fold", False)
    assert "You made no decision" in text(stranger.get(hand, {"review": "yes"}))


def test_there_are_no_hints_against_people(owner, stranger):
    address = table(owner, "friend")
    join(stranger, address, "Bo")
    assert "Hint" not in text(owner.get(address))
    assert "Equity about" not in text(owner.get(address, {"hint": "1-3"}))


def test_the_charts_are_browsed_by_position_action_and_depth(client):
    page = client.get("/poker/charts/", {"players": 6, "depth": 25, "line": "ffr"})
    assert "Cutoff: raise to 2 Button to act" in text(page).replace("Button", " Button").replace("  ", " ")
    assert len(rows(page)) == 13
    assert client.get("/poker/charts/", {"line": "fffff"}).status_code == 400
    assert client.get("/poker/charts/", {"depth": 11}).status_code == 400


@pytest.mark.parametrize(("hand", "score"), [("72o", "4 of 6"), ("AA", "3 of 6")])
def test_the_drill_keeps_score(client, hand, score):
    assert "0 of 0" in text(client.get("/poker/charts/drill/"))
    asked = {"combo": MEMBERS[NAMES.index(hand)][0], "answer": "f", "right": 3, "asked": 5}
    assert score in text(client.get("/poker/charts/drill/", asked))
