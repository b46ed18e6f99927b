"""What is stored and downloaded keeps its shape, and what a later release stored is refused."""

import json
from pathlib import Path

import pytest

from games.highcard.repository.codecs.states import read_state
from games.lobby.models import HiddenState, Run, SavedGame
from tests.html import text
from tests.live import game_id
from tests.lobby import stored

FIRST_RELEASE = json.loads(Path(__file__).with_name("stored.json").read_text())
HIGH_CARD_STATE_2 = {
    "version": 2,
    "checkpoint": {
        "names": ["Ann", "Bo"],
        "rounds": 2,
        "hands": [[], []],
        "won": [[5, 5, 1, 2, 9, 3], [4, 7]],
        "pot": [],
        "laid_by": [],
        "battles": [],
        "choices": [],
        "shown": [[5, 9, 4], [5, 3, 7]],
        "positions": "",
    },
    "recent": [
        {"cards": None, "hands": [4, 4], "piles": [0, 0], "scores": [0, 0], "pot": 0},
        {
            "number": 1,
            "battles": [
                [{"seat": 0, "up": 5, "down": []}, {"seat": 1, "up": 5, "down": []}],
                [{"seat": 0, "up": 9, "down": [None]}, {"seat": 1, "up": 3, "down": [None]}],
            ],
            "winner": 0,
            "won": 6,
            "pickup": None,
            "hands": [1, 1],
            "piles": [6, 0],
            "scores": [6, 0],
            "pot": 0,
        },
        {
            "number": 2,
            "battles": [[{"seat": 0, "up": 4, "down": []}, {"seat": 1, "up": 7, "down": []}]],
            "winner": 1,
            "won": 2,
            "pickup": None,
            "hands": [0, 0],
            "piles": [6, 2],
            "scores": [6, 2],
            "pot": 0,
        },
    ],
    "end": {"outcome": "win", "winner": 0, "scores": [6, 2], "rounds": 2, "pot": 0, "period": None},
}
REFUSAL = "was stored by a newer release of Cardsite (format 99)"


@pytest.mark.parametrize("scenario", stored.SCENARIOS, ids=lambda scenario: scenario.__name__)
def test_the_same_keys_are_stored_in_the_same_order(owner, transactional_db, scenario):
    expected = FIRST_RELEASE[scenario.__name__]
    if scenario is stored.highcard_with_people:
        expected = expected | {"state": HIGH_CARD_STATE_2}
    assert json.dumps(stored.stored_by(scenario, owner), indent=1) == json.dumps(expected, indent=1)


def test_a_snapshot_of_high_card_is_written_as_the_first_release_wrote_it():
    state = FIRST_RELEASE["highcard_with_people"]["state"]
    assert read_state(state).to_json() == state["game"]


def assert_refused(page, answer):
    assert (page.status_code, answer.status_code) == (400, 400)
    assert REFUSAL in text(page)
    assert REFUSAL in answer.json()["error"]["message"]
    assert answer.json()["error"]["code"] == "newer_format"


@pytest.mark.parametrize("scenario", [stored.yahtzee_roll, stored.highcard_among_bots])
def test_a_newer_saved_game_is_refused(owner, api, scenario):
    address = scenario(owner)
    SavedGame.objects.update(format_version=99)
    assert_refused(owner.get(address), api.get(f"saved/{game_id(address)}"))


@pytest.mark.parametrize("newer", ["game", "state"])
@pytest.mark.parametrize("form", ["/yahtzee/", "/highcard/"])
def test_a_newer_game_in_play_is_refused_and_left_alone(owner, api, form, newer):
    address = owner.post(form, stored.TWO_PEOPLE).url
    if newer == "game":
        SavedGame.objects.update(format_version=99)
    else:
        HiddenState.objects.update(state={"version": 99})
    assert_refused(owner.get(address), api.get(f"play/{game_id(address)}"))
    assert REFUSAL in text(owner.post(address, {"version": 1, "seat": 0, "action": "roll"}))
    assert SavedGame.objects.get().version == 1


@pytest.mark.parametrize("column", ["input", "state"])
def test_a_newer_run_is_refused(owner, column):
    address = owner.post("/highcard/simulate/", {"deck": "1-4", "games": 5}).url
    Run.objects.update(**{column: {"version": 99}})
    for page in (owner.get(address), owner.get(f"/highcard/simulate/{game_id(address)}/totals.csv")):
        assert page.status_code == 400
        assert f"This run {REFUSAL}" in text(page)
