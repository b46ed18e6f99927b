import json
from pathlib import Path

import pytest
from django.utils import timezone

from games.lobby.models import SavedGame
from games.yahtzee.engine import CATEGORIES, bots
from tests.conftest import Api

ADVICE = json.loads(Path(__file__).with_name("advice.json").read_text())
YATZY = json.loads(Path(__file__).with_name("yatzy.json").read_text())
"""Values from yatzy-solver 1.0.0."""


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


@pytest.mark.parametrize("case", YATZY)
def test_known_advice_at_yatzy(api, case):
    best = api.post("yahtzee/advice", **case["request"]).json()["options"][0]
    assert best["expected"] == pytest.approx(case["expected"], abs=0.0001)


def test_a_yatzy_score_has_its_fifteen_keys(api):
    scores = api.post("yahtzee/score", dice="22266", variant="yatzy").json()
    assert (len(scores), scores["two_pairs"], scores["full_house"], scores["yatzy"]) == (15, 16, 18, 0)


@pytest.mark.django_db
def test_need_ranks_by_chance(api):
    asked = {"dice": "55555", "rolls_left": 1, "used": CATEGORIES[:-1], "need": 26}
    best = api.post("yahtzee/advice", **asked).json()["options"][0]
    assert best["keep"] == [5, 5, 5, 5]
    assert [best["expected"], best["cost"], best["chance"]] == pytest.approx([23.5, 1.5, 1 / 6])


@pytest.mark.django_db
def test_a_program_keeps_a_yatzy_pad_and_corrects_it(api):
    host = api.with_token()
    game = host.post("yahtzee/games", players=[{}] * 12, scorepad=True, variant="yatzy").json()
    moves, box = f"yahtzee/games/{game['id']}/moves", {"seat": 11, "category": "two_pairs"}
    game = host.post(moves, version=game["version"], action="score", dice="66551", **box).json()
    game = host.post(moves, version=game["version"], action="correct", points=18, **box).json()
    assert (game["view"]["variant"], game["view"]["cards"][11]["boxes"]) == ("yatzy", {"two_pairs": 18})
    game = host.post(moves, version=game["version"], action="correct", **box).json()
    assert (game["view"]["cards"][11]["boxes"], game["view"]["last_box"]["points"]) == ({}, None)


@pytest.mark.django_db
@pytest.mark.parametrize(("scorepad", "most"), [(False, 6), (True, 12)])
def test_one_player_too_many(api, scorepad, most):
    answer = api.with_token().post("yahtzee/games", players=[{}] * (most + 1), scorepad=scorepad)
    assert f"from 1 to {most}," in answer.json()["error"]["message"]


@pytest.mark.django_db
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
        ({"variant": "kniffel"}, "variant", "yahtzee or yatzy"),
        ({"variant": "yatzy", "used": ["yahtzee"]}, "used", "“yahtzee”"),
        ({"used": ["one_pair"]}, "used", "“one_pair”"),
        ({"need": 100}, "need", "up to 5 boxes open"),
    ],
)
def test_refusals(api, body, field, cause):
    error = api.post("yahtzee/advice", **{"dice": "12345", "rolls_left": 1, **body}).json()["error"]
    assert error["field"] == field
    assert cause in error["message"]


@pytest.mark.django_db
@pytest.mark.slow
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


def test_a_bot_that_cannot_move_leaves_its_seat_and_says_so(api, db, monkeypatch, caplog):
    monkeypatch.setitem(bots.BOTS, "easy", lambda *arguments: 1 / 0)
    players = [{"name": "Robo", "who": "easy"}, {"name": "Ann"}]
    game = api.with_token().post("yahtzee/games", players=players).json()["id"]
    for _ in range(2):  # The first roll needs no thought.
        SavedGame.objects.update(due=timezone.now())
        state = api.get(f"play/{game}").json()
    assert (state["seats"][0]["open"], "ZeroDivisionError" in caplog.text) == (True, True)
    assert "could not play for Robo" in state["view"]["notice"]
