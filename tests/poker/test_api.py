import json
from pathlib import Path

import pytest

from games.poker.services import deals as services

CASES = json.loads((Path(__file__).parent / "showdowns.json").read_text())


@pytest.mark.parametrize("case", CASES, ids=[case["about"] for case in CASES])
def test_known_showdowns(api, case):
    players = api.post("poker/showdown", **case["request"]).json()["players"]
    for player, expected in zip(players, case["expect"]["players"], strict=True):
        assert {key: player[key] for key in expected} == expected


def test_a_showdown_keeps_the_order_in_which_cards_were_typed(api):
    answer = api.post(
        "poker/showdown", board="[J♦ 9♠ 4♦ 6♣ Q♥]", hands=["6d ac", "ks6s"], names=["Ann", "Bo"]
    ).json()
    assert answer["board"] == ["Jd", "9s", "4d", "6c", "Qh"]
    assert answer["players"][0] == {
        "name": "Ann",
        "cards": ["6d", "Ac"],
        "hand": "Pair of Sixes",
        "category": "pair",
        "best": ["6d", "6c", "Ac", "Qh", "Jd"],
        "kickers": ["Ac", "Qh", "Jd"],
        "place": 1,
        "winner": True,
        "reason": "Ann and Bo both have a Pair of Sixes; Ann's ace kicker beats the king.",
    }


@pytest.mark.parametrize("seed", [42, "42"])
def test_a_seed_is_a_number_or_a_string_and_returns_as_a_string(api, seed):
    answer = api.post("poker/deal", players=3, seed=seed).json()
    assert (answer["seed"], answer["board"]) == ("42", ["4h", "7c", "3c", "7s", "6c"])


def test_a_fresh_deal_repeats_from_its_seed(api):
    first = api.post("poker/deal", players=23).json()
    assert api.post("poker/deal", players=23, seed=first["seed"]).json() == first
    assert api.post("poker/deal", players=23).json()["seed"] != first["seed"]


def test_a_hunt_can_be_taken_up_where_it_stopped(api):
    question = {"players": 10, "hand": "Straight Flush", "seed": 1}
    stopped = api.post("poker/hunt", **question, max_deals=400).json()
    assert (stopped["found"], stopped["deals"], stopped["deal"]) == (False, 400, None)
    found = api.post("poker/hunt", **question, start=400).json()
    assert (found["found"], found["deals"]) == (True, 446)
    assert [p["hand"] for p in found["deal"]["players"] if p["winner"]] == ["Straight Flush Queen High"]


def test_a_hunt_stops_when_its_time_is_up(api, monkeypatch):
    monkeypatch.setattr(services, "HUNT_SECONDS", 0)
    answer = api.post("poker/hunt", players=23, hand="highcard").json()
    assert (answer["found"], answer["deals"]) == (False, 2**16)


@pytest.mark.parametrize(
    ("route", "body", "field", "named"),
    [
        ("deal", {"players": 24}, "players", "24"),
        ("deal", {"players": True}, "players", "true"),
        ("deal", {"players": "6"}, "players", "“6”"),
        ("deal", {"players": 2.5}, "players", "2.5"),
        ("deal", {"players": 10**400}, "players", "huge"),
        ("deal", {}, "players", "missing"),
        ("deal", {"player": 6}, "player", "unknown"),
        ("deal", {"players": 6, "seed": -1}, "seed", "-1"),
        ("deal", {"players": 6, "seed": 2**256}, "seed", "11579"),
        ("hunt", {"players": 6, "hand": "jackpot"}, "hand", "jackpot"),
        ("hunt", {"players": 6, "hand": "pair", "max_deals": 0}, "max_deals", "not 0"),
        ("hunt", {"players": 6, "hand": "pair", "start": 2**64}, "start", "18446744073709551616"),
        ("showdown", {"board": "AhKd2c", "hands": ["AhQd"]}, "hands.0", "Ah"),
        ("showdown", {"board": "AhKd2c", "hands": [7]}, "hands.0", "7"),
        ("showdown", {"board": ["Ah"], "hands": []}, "board", '["Ah"]'),
        ("showdown", {"board": "AhKd2c", "hands": ["3c4c"], "names": ["\ud800"]}, "names.0", "\\ud800"),
    ],
)
def test_a_refusal_names_the_field_and_the_value(api, route, body, field, named):
    response = api.post(f"poker/{route}", **body)
    error = response.json()["error"]
    assert (response.status_code, error["field"]) == (400, field)
    assert named in error["message"]
