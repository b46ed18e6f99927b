"""The kernels against their plain twin, which deals every card and merges no suits."""

from functools import cache

import numpy as np
import pytest

from games.kit.notation import parse_cards
from games.poker.equity.combos import number_of
from games.poker.solver import boards, tree
from games.poker.solver.lines import Position
from games.poker.solver.plain import PlainSolver
from games.poker.solver.reading import read_street
from games.poker.solver.solver import Solver
from games.poker.solver.spot import Spot
from tests.poker.solver.spots import PAIRED_TURN, WIDE_RIVER, spot

SMALL = ["AA,KQs,76s:0.5,T8o:0.2", "QQ,AJs,KQs,55:0.7"]
SPOTS = {
    "a river with five actions": WIDE_RIVER | {"bets": {"river": ["20%", "50%", "100%", "all-in"]}},
    "a rainbow turn": spot(SMALL, "Qs9h4d2c", 100, 200, "all-in", turn="50%", river="75%"),
    "two suits alike": spot(SMALL, "Qs9s4d2d", 100, 200, turn="50% all-in", river="75%"),
    "three suits alike": spot(SMALL, "Qs9s4s2s", 100, 200, turn="50%", river="75%"),
    "two pairs of suits": spot(SMALL, "QsQd4s4d", 100, 200, turn="50%", river="75%"),
    "a range tells suits apart": spot(
        ["AA,KhQh,7c6c:0.5", SMALL[1]], "Qs9s4s2s", 100, 200, turn="50%", river="75%"
    ),
    "a card that a player must hold": spot(
        ["AsAh", "KK,AsKs,T8s"], "Qs9s4d2d", 100, 200, turn="50%", river="75%"
    ),
    "a flop": pytest.param(
        spot(["AA,76s", "KQs"], "Qs9s4s", 100, 50, flop="all-in", river="all-in"), marks=pytest.mark.slow
    ),
}


def positions_in(solver):
    def later(deals, reached):
        return read_street(solver, deals, reached, with_runouts=len(reached.board) == 4)

    @cache
    def at(line):
        return at(line[:-1]).after(line[-1]) if line else Position(later((), solver.spot), later)

    return at


def strategy_of(solver):
    at = positions_in(solver)

    def strategy(line):
        try:
            position = at(line)
        except ValueError:  # The card cannot come, so what is done after it is of no account.
            return np.ones((1, 1))
        return position.chances[:, solver.spot.combos[position.point.kind]]

    return strategy


def after(iterations, solver):
    for _ in range(iterations):
        solver.iterate()
    return solver


def each_spot(leave_out=()):
    kept = {name: asked for name, asked in SPOTS.items() if name not in leave_out}
    return pytest.mark.parametrize("asked", kept.values(), ids=kept)


@each_spot(leave_out=["a card that a player must hold"])
def test_a_plain_best_response_finds_the_same_exploitability(asked):
    solver, twin = after(12, Solver(Spot.parse(**asked))), PlainSolver(Spot.parse(**asked))
    strategy = strategy_of(solver)
    assert solver.check() == pytest.approx(twin.exploitability(strategy), rel=1e-3, abs=1e-4)
    assert solver.first_players_ev() == pytest.approx(twin.ev(strategy, 0), abs=1e-3)


@each_spot(leave_out=["a flop"])
def test_both_learn_alike(asked):
    # With no regret to start from, the last bit of rounding would choose between actions of equal worth.
    solver, twin = Solver(Spot.parse(**asked)), PlainSolver(Spot.parse(**asked), first_regret=2**-6)
    solver.game.regrets[:] = (40 - 6) << 10
    for each in (solver, twin):
        each.iterations = 3
        after(8, each)
    assert solver.check() == pytest.approx(twin.exploitability(twin.average), rel=0.003, abs=0.01)
    assert solver.first_players_ev() == pytest.approx(twin.ev(twin.average, 0), abs=0.0003 * asked["pot"])


def test_batches_of_any_size_give_one_answer(monkeypatch):
    asked = Spot.parse(
        **spot(["AA,76s", "KQs"], "Qs9s4s", 100, 400, "3x", flop="50%", turn="50%", river="75%")
    )
    line = ("bet 50", "raise 150", "call", "2h", "check", "check", "2d", "check")
    found = []
    for size in (1, 40, 10_000):
        monkeypatch.setattr(tree, "BATCH", size)
        solver = after(5, Solver(asked))
        position = positions_in(solver)(line)
        found.append((solver.check(), position.chances.tolist(), np.nan_to_num(position.values).tolist()))
    assert found[0] == found[1] == found[2]


@pytest.mark.parametrize(
    ("first_range", "board", "solved"),
    [
        ("AA", "Qs9h4d2c", 48),
        ("AA", "Qs9s4d2d", 11 + 11 + 13),
        ("AA", "Qs9s4s2s", 9 + 13),
        ("AA", "QsQd4s4d", 11 + 13),
        ("AA,KhQh", "Qs9s4s2s", 9 + 13 + 13),
        ("AA,KhQh,KdQd:0.5", "Qs9s4s2s", 48),
        ("AA,KhQh,KdQd,KcQc:0.999", "Qs9s4s2s", 9 + 13 + 13),
    ],
)
def test_suits_are_merged_only_where_the_board_and_both_ranges_allow(first_range, board, solved):
    for ranges in ([first_range, "JJ"], ["JJ", first_range]):
        assert len(boards.list_boards(Spot.parse(**spot(ranges, board, 100, 100)))[0].following) == solved


def test_hands_that_a_swap_joins_play_exactly_alike():
    at = positions_in(after(60, Solver(Spot.parse(**PAIRED_TURN | {"board": "Th7h7c3c"}))))
    spades, diamonds = (number_of(parse_cards(f"A{suit}5{suit}")) for suit in "sd")
    for line in ((), ("check", "check", "2h")):
        assert at(line).chances[:, spades].tolist() == at(line).chances[:, diamonds].tolist()
    on_spade, on_diamond = at(("check", "check", "5s")), at(("check", "check", "5d"))
    assert on_spade.chances[:, diamonds].tolist() == on_diamond.chances[:, spades].tolist() != [0, 0, 0]
    assert not on_spade.chances[:, spades].any()


def test_the_cards_side_by_side_are_what_each_next_street_shows():
    at = positions_in(after(30, Solver(Spot.parse(**SPOTS["two suits alike"]))))
    dealing = at(("bet 50", "call"))
    runouts = dealing.street.runouts[dealing.node]
    assert len(runouts) == 48
    for card, runout in runouts.items():
        river = at(("bet 50", "call", str(card)))
        worth = np.nansum(river.chances * river.values, axis=0) @ river.meetings / river.meetings.sum()
        assert runout.ev == pytest.approx(worth, abs=0.01)
        assert runout.first == pytest.approx(river.frequencies, abs=1e-4)
        assert runout.second == pytest.approx(river.after("check").frequencies, abs=1e-3)
