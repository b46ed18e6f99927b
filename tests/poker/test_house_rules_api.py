import json
from pathlib import Path

import pytest

CASES = json.loads(Path(__file__).with_name("house_rules.json").read_text())
HAND = {
    "stacks": [100, 100, 100],
    "small_blind": 5,
    "big_blind": 10,
    "hands": ["AsAh", "KsKh", "TdTc"],
    "board": "Kd9d4c2s7h",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_known_hands(api, case):
    answer = api.post("poker/referee", **case["request"]).json()
    assert {field: answer[field] for field in case["expect"]} == case["expect"]


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"limit": "pot", "actions": ["all-in"]}, "actions.0", "between 20 and 35"),
        ({"limit": "fixed"}, "limit", "no or pot"),
        ({"variant": "stud"}, "variant", "holdem or omaha"),
        ({"variant": "omaha"}, "hands.0", "needs 4"),
        ({"variant": "omaha", "stacks": [100] * 12}, "stacks", "from 2 to 11"),
        ({"straddle": 19}, "straddle", "at least two big blinds"),
        ({"straddle": 98, "ante": 2}, "straddle", "more than the straddle"),
        ({"straddle": 20, "stacks": [100, 100]}, "straddle", "three players"),
        ({"straddle": 20, "bomb_pot": 20}, "straddle", "no straddle"),
        ({"second_board": "Kd9d4c"}, "second_board", "needs five"),
        ({"second_board": "Kd9d3c3s3h"}, "second_board", "given twice"),
        ({"second_board": "Kd9d4c2s7h"}, "second_board", "given twice"),
        ({"second_board": "Kd9d4c2sAs"}, "hands.0", "given twice"),
    ],
)
def test_refusals(api, body, field, cause):
    error = api.post("poker/referee", **HAND | body).json()["error"]
    assert (error["field"], cause in error["message"]) == (field, True), error


def test_the_pot_limit_is_never_less_than_the_least_raise(api):
    asked = HAND | {"limit": "pot", "bomb_pot": 2}
    answer = api.post("poker/referee", **asked).json()
    assert (answer["min_raise_to"], answer["max_raise_to"]) == (10, 10)


def test_each_half_of_a_pot_is_split_on_its_own_in_whole_chips(api):
    players = [
        {"name": "Ann", "put_in": 35, "cards": "AsKs"},
        {"name": "Bo", "put_in": 35, "cards": "AhKh"},
        {"name": "Cy", "put_in": 35, "cards": "2c2d"},
    ]
    boards = {"board": "Ad9c4c7s8h", "second_board": "2h9d4d7c8s"}
    answer = api.post("poker/pots", players=players, chip=5, **boards).json()
    assert answer["payouts"] == {"Ann": 30, "Bo": 25, "Cy": 50}
