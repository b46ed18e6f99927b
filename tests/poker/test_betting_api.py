import json
from pathlib import Path

import pytest

from tests.html import rows, text, value

CASES = json.loads(Path(__file__).with_name("betting.json").read_text())
TABLE = {"stacks": [100, 60, 100], "small_blind": 5, "big_blind": 10}
CARDS = {"hands": ["2c3d", "2d3h", "2h3s"], "board": "KsQd9h7c6s"}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_known_hands(api, case):
    answer = api.post("poker/referee", **case["request"]).json()
    assert {field: answer[field] for field in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"actions": ["raise 15"]}, "actions.0", "may fold, call 10 or raise to between 20 and 100"),
        ({"actions": ["check"]}, "actions.0", "“check” is not allowed"),
        ({"actions": ["call", "call", "call"]}, "actions.2", "may fold, check"),
        ({"actions": ["fold", "fold", "check"]}, "actions.2", "The hand is over"),
        ({"actions": ["fold", "call", "all-in", "all-in"]}, "actions.3", "may fold or call 50"),
        ({"actions": ["limp"]}, "actions.0", "“limp” is not an action"),
        ({"actions": ["all-in", "call", "call"], "board": "KsQd9h"}, "board", "needs 5"),
        ({"hands": ["2c3d", "2c3h", "2h3s"]}, "hands.1", "given twice"),
        ({"stacks": [100, 0, 100]}, "stacks.1", "not 0"),
        ({"small_blind": 20}, "small_blind", "not 20"),
    ],
)
def test_the_referees_refusals(api, body, field, cause):
    error = api.post("poker/referee", **TABLE | CARDS | body).json()["error"]
    assert error["field"] == field
    assert cause in error["message"]


@pytest.mark.parametrize("name", ["casual", "regular"])
def test_a_bot_answers_and_a_seed_repeats_it(api, name):
    body = TABLE | {"cards": "AhKh", "board": "2h7h9c", "actions": ["call", "call", "check"], "seed": 3}
    answer = api.post(f"poker/bots/{name}/act", **body).json()
    assert answer == api.post(f"poker/bots/{name}/act", **body).json()
    assert answer["action"] in [each["action"] for each in answer["policy"]]
    assert sum(each["probability"] for each in answer["policy"]) == pytest.approx(1)
    assert api.post(f"poker/bots/{name}/act", **body | {"board": "2h7h9c3d"}).status_code == 400


def stake(name, put_in, **more):
    return {"name": name, "put_in": put_in, **more}


def test_pots_with_odd_chips_and_an_uncalled_bet(api):
    players = [
        stake("A", 25, folded=True),
        stake("B", 50, place=1),
        stake("C", 50, place=1),
        stake("D", 100, place=2),
        stake("E", 175, place=3),
    ]
    answer = api.post("poker/pots", players=players, chip=25).json()
    assert [(pot["amount"], pot["eligible"], pot["awards"]) for pot in answer["pots"]] == [
        (225, ["B", "C", "D", "E"], {"B": 125, "C": 100}),
        (100, ["D", "E"], {"D": 100}),
    ]
    assert (answer["returned"], answer["payouts"]) == (
        {"E": 75},
        {"A": 0, "B": 125, "C": 100, "D": 100, "E": 75},
    )


@pytest.mark.parametrize(
    ("players", "more", "cause"),
    [
        ([stake("A", 5), stake("B", 5, place=1)], {}, "A is still in, and needs cards or a place"),
        ([stake("A", 5, cards="AhAd"), stake("B", 5, place=1)], {}, "B is still in, and needs cards"),
        ([stake("A", 5, cards="AhAd"), stake("B", 5, cards="KhKd")], {}, "a board of five"),
        ([stake("A", 5, cards="AhAd"), stake("B", 5, cards="AhKd", folded=True)], {}, "given twice"),
        ([stake("A", 5, folded=True), stake("B", 5, folded=True)], {}, "Everybody has folded"),
        (
            [stake("A", 7, place=1), stake("B", 5, place=2)],
            {"chip": 5},
            "A put in 7, which chips of 5 cannot make",
        ),
        ([stake("A", -1, place=1), stake("B", 5, place=2)], {}, "not -1"),
    ],
)
def test_refused_pots(api, players, more, cause):
    assert cause in api.post("poker/pots", players=players, **more).json()["error"]["message"]


def test_the_pots_page_takes_cents_places_and_a_button_and_saves(owner):
    asked = {
        "name": ["Ann", "Bo", "Cy"],
        "put_in": ["$1.50", "1,50", "0.25"],
        "hand": ["1st", "1", "Folded"],
        "chip": ".25",
        "button": 1,
    }
    page = owner.get("/poker/pots/", asked)
    assert "The odd chip goes to Bo" in text(page)
    assert [row[2:] for row in rows(page, 2)[1:]] == [["1.50", "0.00"], ["1.75", "+0.25"], ["0.00", "−0.25"]]
    assert rows(owner.post(value(page, "link"), follow=True), 1) == rows(page, 1)


def test_the_example_explains_each_pot(client):
    page = client.get("/poker/pots/")
    assert rows(page, 0)[:3] == [
        ["Returned nobody matched it", "", "", "30", ""],
        ["The side pot 80", "", "★ 40", "40", ""],
        ["The main pot 100", "★ 30", "30", "30", "10"],
    ]
    assert "Pair of Kings beats" in rows(page, 1)[2][2]


def test_settling_up_names_a_difference_in_the_count(client):
    page = client.get(
        "/poker/settle/", {"name": ["Ann", "Bo"], "bought": ["20 + 20", "20"], "stack": ["9.50", "51"]}
    )
    assert rows(page)[1:] == [["Ann", "Bo", "30.50"]]
    assert "0.50 more than the buy-ins" in text(page)


def test_a_pocket_pair_without_suits_is_not_taken_for_a_place(client):
    assert "give the suits too" in text(client.get("/poker/pots/?put_in=10&put_in=10&hand=99&hand=22"))
