import re

import pytest

from games.lobby.models import SavedGame
from games.poker.equity.combos import MEMBERS, NAMES
from tests.html import rows, text
from tests.live import game_id, join, move

pytestmark = pytest.mark.usefixtures("stacked")


def table(client, rival):
    return client.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", rival]}).url


def test_a_hint_against_bots_and_a_review_of_ones_own_decisions(owner, stranger):
    address = table(owner, "shark")
    hint = owner.get(address, {"hint": "1-3"})
    assert "Equity about 82% against one random hand. Pot odds 25%." in text(hint)
    assert "optimal" not in text(hint)
    assert "Equity about" not in text(stranger.get(address, {"hint": "1-3"}))

    move(owner, address, action="fold")
    hand = SavedGame.objects.get(kind="hand").get_absolute_url()
    _, chose, estimate, _ = rows(owner.get(hand, {"review": "yes"}))[1]
    assert (chose, "Fold 0% Your choice" in estimate) == ("Fold", True)
    assert "You made no decision" in text(stranger.get(hand, {"review": "yes"}))


def test_a_review_comes_before_the_replay_and_leads_back_to_its_table(owner):
    address = table(owner, "shark")
    move(owner, address, action="fold")
    hand = SavedGame.objects.get(kind="hand").get_absolute_url()

    page = owner.get(hand, {"review": "yes", "table": game_id(address)}).content.decode()
    assert page.index("Your decisions") < page.index("Step through the hand")
    assert f'href="{address}">Back to the table' in page
    assert f"?review=yes&amp;table={game_id(address)}&amp;step=0" in page
    for mangled in ("", "../saved", "//example.com", "a b"):
        page = text(owner.get(hand, {"review": "yes", "table": mangled}))
        assert ("Your decisions" in page, "Back to the table" in page) == (True, False)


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


@pytest.mark.parametrize("rules", [{}, {"variant": "omaha"}, {"limit": "pot"}, {"bomb_pot_every": "1"}])
def test_a_hint_is_given_only_in_a_game_that_the_coach_knows(owner, stacked, rules):
    stacked.cards += " 3c 3d 5h 6h 8c Tc"
    address = owner.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", "casual"], **rules}).url
    move(owner, address, request="instant")  # In a bomb pot, the bot is first.
    page = owner.get(address, {"hint": owner.get(address).context["turn"]})
    assert "Your turn" in text(page)
    assert (page.context["advice"] is None) == bool(rules)


def test_a_full_table_with_antes_is_browsed_and_drilled(client):
    chosen = {"players": 9, "depth": 25, "ante": "yes"}
    page = client.get("/poker/charts/", {**chosen, "line": "fr"})
    assert "UTG+2 to act" in text(page)
    assert "drill/?players=9&amp;depth=25&amp;ante=yes" in page.content.decode()
    asked = {**chosen, "combo": MEMBERS[NAMES.index("AA")][0], "answer": "f"}
    assert re.search(
        r"with an ante.*Yours gives up about \d", text(client.get("/poker/charts/drill/", asked))
    )
    assert client.get("/poker/charts/", {"ante": "7"}).status_code == 400
