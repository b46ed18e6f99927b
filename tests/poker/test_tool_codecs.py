"""What the tools store. The literals here and in `stored_tools.json` are what release 0.1.0 wrote.

That release named no winning hand for pots that were judged by cards, so that case has no preview to match.
"""

import hashlib
import json
from dataclasses import replace
from pathlib import Path

import pytest

from games.kit.versions import NewerFormat
from games.lobby.models import LogEntry, Run, SavedGame
from games.lobby.saved import services as saved_games
from games.poker import jobs
from games.poker.repository.codecs import deals, equity_runs, pots
from games.poker.services import pots as pot_services
from games.poker.services.pots import TypedStake
from games.poker.tool_records import Round

GAMES = json.loads((Path(__file__).parent / "stored_tools.json").read_text())
UNCALLED = {
    "pots by cards": {"result": "100 to Ann, 80 to Bo; 30 uncalled, back to Cy"},
    "pots by places": {"result": "21.00 to A, 64.50 to B; 15.00 uncalled, back to Player 3"},
}
"""That release wrote an uncalled bet as if it were won."""
RUN_INPUT = {
    "ranges": ["55+,A3s+,K8s+,QJ,QTs,A7o+,KTo+", "random", "44+,A3+,A2s,K5s+,Q9+,Q8s,J9s+,K8o+"],
    "board": "",
    "dead": "2c",
    "seed": "77",
    "batches": 400,
}
FIRST_BATCH_SHA256 = "1c9982fcf7400b0c44d2a2c03f9a6fce9895ed0a88ae039eb56a8a762ded15f8"


def saved_record(client, case):
    client.post(GAMES[case]["address"])
    return saved_games.read(SavedGame.objects.get().slug, None)


@pytest.mark.parametrize("case", GAMES)
def test_a_game_is_stored_as_the_first_release_stored_it(owner, case):
    expected = GAMES[case]["stored"] | UNCALLED.get(case, {})
    owner.post(GAMES[case]["address"])
    stored = SavedGame.objects.values(*(column for column in expected if column != "log")).get()
    stored["log"] = list(LogEntry.objects.order_by("number").values_list("kind", "data"))
    # As text, so that the order of the keys counts.
    assert json.dumps(stored) == json.dumps(expected)


def test_a_deal_is_read_back_round_by_round(owner):
    saved = deals.read_deal(saved_record(owner, "deal"))
    assert [logged.round for logged in saved.rounds] == list(Round)
    assert [str(card) for card in saved.deal.board] == ["9c", "4h", "Qh", "6c", "2d"]
    assert [f"{first}{second}" for first, second in saved.deal.hands] == ["2h5s", "Jh5d"]
    assert [(each.name, each.hand_name) for each in saved.rounds[-1].winners] == [
        ("Player 1", "Pair of Twos")
    ]


def test_pots_are_read_back_as_they_were_settled(owner):
    rows = [
        TypedStake("Ann", "30", "Ah Ad"),
        TypedStake("Bo", "70", "Kh Kd"),
        TypedStake("Cy", "100", "Qh Qd"),
        TypedStake("Di", "10", "folded"),
    ]
    settled = pot_services.settle_typed(rows, board="Js 9d 7h 4c 2s", chip="", button=None)
    assert pots.read_pots(saved_record(owner, "pots by cards")) == settled


@pytest.mark.parametrize(("case", "read"), [("deal", deals.read_deal), ("empty pots", pots.read_pots)])
def test_a_game_from_a_later_release_is_refused(owner, case, read):
    with pytest.raises(NewerFormat, match="newer release"):
        read(replace(saved_record(owner, case), format_version=2))


def test_a_runs_input_is_stored_as_the_first_release_stored_it(owner):
    question = {"question": "1", "range": ["20%", "random", "30%"], "dead": "2c", "refine": "77"}
    owner.post("/poker/equity/", question)
    assert json.dumps(Run.objects.get().input) == json.dumps(RUN_INPUT)


def test_a_runs_state_is_stored_as_the_first_release_stored_it():
    state = jobs.equity({**RUN_INPUT, "batches": 1}, None).state
    assert (list(state), state["batches"]) == (["batches", "tally"], 1)
    assert [(len(counts), len(counts[0])) for counts in state["tally"]] == [(3, 169), (3, 9), (3, 53)]
    assert hashlib.sha256(json.dumps(state).encode()).hexdigest() == FIRST_BATCH_SHA256
    assert equity_runs.write_state(equity_runs.read_state(state, players=3)) == state


def test_a_run_from_a_later_release_is_refused():
    with pytest.raises(NewerFormat, match="This run"):
        equity_runs.read_input({"version": 2})
    with pytest.raises(NewerFormat, match="This run"):
        equity_runs.read_state({"version": 2}, players=2)
