import json
from pathlib import Path

import pytest
from django.utils import timezone

from games.lobby.models import SavedGame
from games.yahtzee.engine import CATEGORIES
from tests.conftest import Api

ADVICE = json.loads(Path(__file__).with_name("advice.json").read_text())


def test_a_score_is_exactly_the_thirteen_keys(api):
    expected = dict.fromkeys(CATEGORIES, 0) | {
        "ones": 3,
        "twos": 2,
        "threes": 3,
        "three_of_a_kind": 8,
        "chance": 8,
    }
    assert api.post("yahtzee/score", dice=[1, 1, 1, 2, 3]).json() == expected


@pytest.mark.parametrize("case", ADVICE, ids=lambda case: case["about"])
def test_known_advice(api, case):
    best = api.post("yahtzee/advice", **case["request"]).json()["options"][0]
    assert best | {"expected": round(best["expected"], 4)} == {
        "keep": None,
        "category": None,
        "cost": 0,
        **case["expect"],
    }


@pytest.mark.parametrize(
    ("body", "field", "cause"),
    [
        ({"dice": [1, 2, 3, 4, True]}, "dice", "true"),
        ({"dice": None}, "dice", "null"),
        ({"rolls_left": 3}, "rolls_left", "not 3"),
        ({"used": ["sevens"]}, "used", "“sevens”"),
        ({"used": ["ones", "ones"]}, "used", "twice"),
        ({"used": list(CATEGORIES)}, "used", "over"),
        ({"used": ["twos"], "upper": 3}, "upper", "3 cannot be scored in twos"),
        ({"yahtzee_scored": True}, "yahtzee_scored", "while it is open"),
        ({"joker": "wild"}, "joker", "“wild”"),
    ],
)
def test_refusals(api, body, field, cause):
    error = api.post("yahtzee/advice", **{"dice": "12345", "rolls_left": 1, **body}).json()["error"]
    assert error["field"] == field
    assert cause in error["message"]


@pytest.mark.django_db
def test_two_programs_and_a_bot_play_a_whole_game(api):
    host, guest = api.with_token(), Api().with_token()
    game = host.post("yahtzee/games", players=[{"name": "Ann"}, {"who": "friend"}, {"who": "perfect"}]).json()
    here, moves = f"play/{game['id']}", f"yahtzee/games/{game['id']}/moves"
    guest.post(f"{here}/join", name="Bo")
    assert "Ann's turn" in guest.post(moves, version=2, action="roll").json()["error"]["message"]

    while game["in_play"]:
        player = guest if game["view"]["seat"] == 1 else host
        if game["view"]["seat"] == 2:
            SavedGame.objects.update(due=timezone.now())
            game = host.get(here, version=game["version"]).json()
            continue
        first = player.post(moves, version=game["version"], action="roll").json()
        again = player.post(moves, version=game["version"], action="roll").json()
        assert (again["applied"], again["view"]) == (False, first["view"])
        game = player.post(
            moves, version=first["version"], action="roll", keep=first["view"]["dice"][:2]
        ).json()
        assert game["view"]["dice"][:2] == first["view"]["dice"][:2]
        game = player.post(
            moves, version=game["version"], action="score", category=min(game["view"]["boxes"])
        ).json()

    assert [len(card["boxes"]) for card in game["view"]["cards"]] == [13] * 3
    assert host.get(here, version=game["version"]).status_code == 204
    again = guest.post(f"{here}/again").json()
    assert [(seat["name"], seat["yours"]) for seat in again["seats"]] == [
        ("Ann", False),
        ("Bo", True),
        ("Player 3", False),
    ]
