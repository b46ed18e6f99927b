import pytest

from tests.conftest import Api

pytestmark = pytest.mark.django_db


def test_a_program_saves_reads_renames_lists_and_deletes(api):
    saved = api.with_token().post("poker/deal/save", players=2, seed=0)
    game = saved.json()
    route = f"saved/{game['id']}"
    assert saved.status_code == 201
    assert (game["winners"], game["winning_hand"], game["setup"]) == (
        ["Player 1"],
        "threeofakind",
        {"seed": "0"},
    )
    assert [event["kind"] for event in game["log"]] == ["hole_cards", "flop", "turn", "river", "showdown"]
    assert Api().get(route).json() == game

    assert api.send("patch", route, {"title": "Sixes"}).json()["title"] == "Sixes"
    assert [each["title"] for each in api.get("saved", players=2).json()["games"]] == ["Sixes"]
    assert api.send("delete", route).status_code == 204
    assert api.get(route).status_code == 404


def test_another_token_cannot_change_a_game(api):
    route = "saved/" + api.with_token().post("poker/deal/save", players=2).json()["id"]
    other = Api().with_token()
    assert other.send("patch", route, {"title": "Mine"}).status_code == 404
    assert other.send("delete", route).status_code == 404
    assert other.get("saved").json()["total"] == 0


def test_a_cookie_opens_no_route_even_as_a_token(api, owner, saved_deal):
    api.client.cookies = owner.cookies
    assert api.get("saved").status_code == 401
    assert api.send("delete", saved_deal.strip("/")).status_code == 401
    assert api.with_token(owner.cookies["cardsite_visitor"].value).get("saved").status_code == 401


def test_a_misspelt_filter_is_refused(api):
    assert api.with_token().get("saved", player=2).json()["error"]["field"] == "player"


def test_a_hunt_that_found_nothing_cannot_be_saved(api):
    response = api.with_token().post("poker/hunt/save", players=23, hand="highcard", max_deals=5)
    assert "no table to save" in response.json()["error"]["message"]
