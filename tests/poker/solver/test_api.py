"""The solver's routes, and its command."""

import io
import json

import pytest
from django.core.management import CommandError, call_command

from games.lobby.runs import tasks
from games.poker.services.solver import solving
from tests.conftest import Api
from tests.poker.solver.spots import NUTS_OR_NOTHING, PAIRED_TURN, THREE_BET_FLOP, WIDE_FLOP

pytestmark = pytest.mark.django_db


def test_a_small_tree_is_answered_at_once(api):
    answer = api.post("poker/solve", **NUTS_OR_NOTHING, target=0.01, line=["bet 100"]).json()
    assert answer.keys() == {"exploitability", "ev", "equity", "to_act", "actions", "strategy", "seconds"}
    assert (answer["ev"], answer["equity"]) == (pytest.approx([90, 10], abs=0.02), pytest.approx([0.6, 0.4]))
    assert (answer["to_act"], answer["actions"]) == (1, ["fold", "call"])
    assert answer["strategy"].keys() == {"KsKh", "KsKd", "KsKc", "KhKd", "KhKc", "KdKc"}


def test_a_line_can_run_to_the_river(api):
    answer = api.post("poker/solve", **PAIRED_TURN, target=1, line=["check", "bet 160", "call", "7d"]).json()
    assert (answer["to_act"], answer["actions"]) == (0, ["check", "bet 480", "bet 680"])
    assert all(sum(mix) == pytest.approx(1) for mix in answer["strategy"].values())


@pytest.mark.parametrize(
    ("asked", "field", "words"),
    [
        (THREE_BET_FLOP, None, "Send it to poker/solutions"),
        (WIDE_FLOP, None, "this site allows 500 MB"),
        (PAIRED_TURN | {"line": ["check", "bet 1"]}, "line.1", "not in the tree"),
        (PAIRED_TURN | {"bets": {"preflop": []}}, "bets.preflop", "preflop"),
        (PAIRED_TURN | {"pot": 1.5}, "pot", "pot"),
    ],
)
def test_refusals(api, asked, field, words):
    response = api.post("poker/solve", **asked)
    assert (response.status_code, response.json()["error"]["field"]) == (400, field)
    assert words in response.json()["error"]["message"]


def test_a_solution_in_the_background(api, monkeypatch):
    monkeypatch.setattr(solving, "ON_ASKING", 0.001)
    monkeypatch.setattr(solving, "PATIENCE", 10_000)
    started = api.with_token().post("poker/solutions", **PAIRED_TURN, target=0.01)
    route = f"poker/solutions/{started.json()['id']}"
    assert (started.status_code, started.json()["status"], started.json()["answer"]) == (201, "running", None)
    for step in range(8):
        tasks.advance.call(started.json()["id"], step)
    assert Api().with_token().post(f"{route}/stop").status_code == 404
    stopped = api.post(f"{route}/stop").json()
    tasks.free_memory()
    assert (stopped["status"], stopped["solved_again"]) == ("cancelled", False)
    assert stopped["answer"]["exploitability"] == min(found for _, found in stopped["curve"])
    assert stopped["answer"]["actions"] == ["check", "bet 160"]
    river = Api().get(route, line=["check", "check", "2c"]).json()
    assert (river["solved_again"], river["answer"]["actions"]) == (True, ["check", "bet 240", "bet 840"])
    assert (api.send("delete", route).status_code, api.get(route).status_code) == (204, 404)


def command(tmp_path, content, *options):
    (path := tmp_path / "spot.json").write_bytes(content)
    printed, progress = io.StringIO(), io.StringIO()
    call_command("solve", path, *options, stdout=printed, stderr=progress)
    return json.loads(printed.getvalue()), progress.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_prints_what_the_route_answers(api, tmp_path, encoding, settings):
    asked = PAIRED_TURN | {"line": ["check"]}
    answer = api.post("poker/solve", **asked).json()
    settings.SOLVER_MEMORY = 1  # The site's limit is not the command's.
    printed, progress = command(tmp_path, json.dumps(asked).encode(encoding), "--threads=2")
    assert printed | {"seconds": 0} == answer | {"seconds": 0}
    assert "Iteration 16: " in progress


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is not JSON"),
        (b"\xff\xff{", "is not JSON"),
        (b"[]", "spot.json"),
        (b"{}", "ranges: Field required"),
        (json.dumps(PAIRED_TURN | {"board": "Th"}).encode(), "three, four or five"),
        (json.dumps(PAIRED_TURN | {"raises": ["3x"] * 3000}).encode(), "far too many"),
        (json.dumps(PAIRED_TURN | {"line": ["fold"]}).encode(), "not in the tree"),
    ],
    ids=range(7),
)
def test_the_command_names_a_files_fault(tmp_path, content, words):
    with pytest.raises(CommandError, match=words):
        command(tmp_path, content)
