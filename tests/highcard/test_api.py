import json
import random
from pathlib import Path

import pytest

GAMES = json.loads(Path(__file__).with_name("games.json").read_text())


@pytest.mark.parametrize("case", GAMES, ids=lambda case: case["about"])
def test_known_games(api, case):
    answer = api.post("highcard/play", **case["request"]).json()
    assert {field: answer[field] for field in case["expect"]} == case["expect"]


def test_the_whole_answer(api):
    assert api.post("highcard/play", deck=[4, 4, 3, 1], shuffle=False, seed=5).json() == {
        "outcome": "win",
        "winner": "A",
        "scores": {"A": 4, "B": 0},
        "rounds": 2,
        "pot": 0,
        "period": None,
        "seed": "5",
        "log": [
            {"played": {"A": 4, "B": 4}, "winner": None, "pot_size": 2},
            {"played": {"A": 3, "B": 1}, "winner": "A", "pot_size": 0},
        ],
    }


@pytest.mark.parametrize(
    ("body", "deck"), [({}, list(range(1, 53))), ({"deck": "standard"}, sorted(list(range(2, 15)) * 4))]
)
def test_the_seed_that_comes_back_gives_the_order(api, body, deck):
    answer = api.post("highcard/play", **body).json()
    random.Random(int(answer["seed"])).shuffle(deck)
    assert [card for each in answer["log"] for card in each["played"].values()] == deck


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"deck": [1, True]}, "deck", "True"),
        ({"deck": [1, [2]]}, "deck", "[2]"),
        ({"deck": 7}, "deck", "not 7"),
        ({"deck": [10**30, 1]}, "deck", "1,000,000,000"),
        ({"deck": [1] * 10_001}, "deck", "10,000"),
        ({"deck": [1] * 2000, "winnings": "hand"}, "max_rounds", "up to 5,000"),
        ({"deck": [1] * 2000, "strategies": ["top", "counter"]}, "deck", "1,000"),
        ({"max_rounds": 10**9}, "max_rounds", "50,000"),
        ({"names": ["A", "A"]}, "names.1", "“A”"),
        ({"face_down": 3}, "face_down", "no effect"),
        ({"pickup": "laid"}, "pickup", "no effect"),
        ({"winings": "hand"}, "winings", "unknown"),
        ({"strategies": ["top", "custom"]}, "strategies.1", "“custom”"),
    ],
)
def test_refusals(api, body, field, cause):
    response = api.post("highcard/play", **body)
    assert (response.status_code, response.json()["error"]["field"]) == (400, field)
    assert cause in response.json()["error"]["message"]
