"""The tree's rules, its size, and what is refused."""

import random
import tracemalloc

import pytest

from games.kit.errors import InvalidInput
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.posts import ForcedBet, PostKind
from games.poker.engine.betting.rules import Betting
from games.poker.solver import solve, tree
from games.poker.solver.betting import Kind, action_name, after_deal, choices, start_of
from games.poker.solver.estimate import TooLarge, estimate
from games.poker.solver.lines import check_line
from games.poker.solver.solver import Solver
from games.poker.solver.spot import Spot
from games.poker.solver.street import Round
from tests.poker.solver.spots import (
    NUTS_OR_NOTHING,
    PAIRED_TURN,
    SMALL_FLOP,
    WIDE_FLOP,
    WIDE_RIVER,
    WIDE_TURN,
    spot,
)


def actions(line, *, pot=100, stack=1000, bets="50%", raises=""):
    found, node = Round(Spot.parse(**spot(["AA", "KK"], "2c7d9hJsQd", pot, stack, raises, river=bets))), 0
    for action in line:
        node = found.actions(node)[action]
    return list(found.actions(node))


@pytest.mark.parametrize(
    ("line", "asked", "expected"),
    [
        ([], {"pot": 101}, ["check", "bet 51"]),
        ([], {"pot": 10, "bets": "35% 15%"}, ["check", "bet 2", "bet 4"]),
        ([], {"pot": 10, "bets": "1%"}, ["check", "bet 1"]),
        ([], {"stack": 60, "bets": "all-in 75% 200% 50% 50.4%"}, ["check", "bet 50", "bet 60"]),
        ([], {"bets": ""}, ["check"]),
        (["bet 50"], {}, ["fold", "call"]),
        (["bet 50"], {"raises": "3x 50%"}, ["fold", "call", "raise 150"]),
        (["bet 50"], {"raises": "1.1x 1% 2.25x"}, ["fold", "call", "raise 100", "raise 113"]),
        (["bet 50", "raise 150"], {"raises": "3x 1%"}, ["fold", "call", "raise 250", "raise 450"]),
        (["bet 50"], {"stack": 70, "raises": "3x"}, ["fold", "call", "raise 70"]),
        (["check", "bet 50", "raise 1000"], {"raises": "all-in"}, ["fold", "call"]),
    ],
)
def test_sizes_are_rounded_bounded_and_merged(line, asked, expected):
    assert actions(line, **asked) == expected


@pytest.mark.parametrize("seed", range(5))
def test_every_line_is_legal_and_ends_as_the_engine_says(seed):
    chance = random.Random(seed)
    stack = chance.choice([7, 90, 1000])
    asked = spot(
        ["AA", "KK"], "2c7d9h", 20, stack, "1x 2.5x all-in", flop="1% 60%", turn="150%", river="all-in"
    )
    parsed = Spot.parse(**asked)
    for _ in range(100):
        point = start_of(parsed, 0)
        engine = Betting([stack + 10] * 2, [ForcedBet(seat, 10, PostKind.BOMB_POT) for seat in (0, 1)], 1)
        while point.is_decision or point.kind is Kind.DEAL:
            if point.kind is Kind.DEAL:
                point = after_deal(parsed, point)
                continue
            assert (engine.to_act, engine.street, engine.legal_actions().call) == (
                point.kind,
                point.street + 1,
                point.to_call,
            )
            onward = choices(parsed, point)
            if point.higher and engine.legal_actions().min_raise_to:
                assert onward[-1].higher == engine.legal_actions().max_raise_to
                assert onward[2].higher == engine.legal_actions().min_raise_to
            choice = chance.choice(onward)
            engine.apply(Action.parse(action_name(point, choice)))
            point = choice
        assert engine.to_act is None
        assert (len(engine.still_in) == 2) == (point.kind is Kind.SHOWDOWN)


@pytest.mark.parametrize(
    "asked", [WIDE_RIVER, WIDE_TURN, PAIRED_TURN, SMALL_FLOP], ids=lambda asked: asked["board"]
)
def test_the_estimate_counts_the_tree_and_covers_its_memory(asked):
    parsed = Spot.parse(**asked)
    size = estimate(parsed, 10**6)
    assert size.nodes == len(tree.grow(parsed).nodes)
    assert size.first_street_nodes == len(Round(parsed).points)
    Solver(parsed).iterate()
    tracemalloc.start()
    Solver(parsed).iterate()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak <= size.memory <= 1.1 * peak + 1_000_000


@pytest.mark.parametrize(("stack", "raises"), [(600_000, "1% 2% 3% 2x"), (600_000, "0.0001%")])
def test_counting_gives_up_on_a_huge_tree(stack, raises, monkeypatch):
    seen = []
    monkeypatch.setattr(
        "games.poker.solver.estimate.choices", lambda *given: seen.append(1) or choices(*given)
    )
    bets = {street: ["1%"] for street in ("flop", "turn", "river")}
    with pytest.raises(TooLarge, match="too large even to count"):
        estimate(Spot.parse(**WIDE_FLOP | {"stack": stack, "bets": bets, "raises": raises.split()}), 50_000)
    assert len(seen) <= 50_001


@pytest.mark.parametrize(
    ("change", "field", "words"),
    [
        ({"ranges": ["AA"]}, "ranges", "two ranges"),
        ({"ranges": "AA"}, "ranges", "two ranges"),
        ({"ranges": ["AA", "zz"]}, "ranges.1", "“zz” is not a hand"),
        ({"ranges": ["QdQs", "KK"]}, "ranges.0", "needs a card from the board"),
        ({"ranges": ["AsAh", "AsKs"]}, "ranges", "cannot be dealt together"),
        ({"board": ""}, "board", "three, four or five"),
        ({"board": "2c2c3d"}, "board", "twice"),
        ({"pot": 0}, "pot", "from 1"),
        ({"stack": 0}, "stack", "from 1"),
        ({"stack": 1_000_001}, "stack", "1,000,000"),
        ({"bets": {"preflop": []}}, "bets", "flop, turn or river"),
        ({"bets": {"river": ["3x"]}}, "bets.river", "“3x” is not a size for a bet"),
        ({"bets": {"river": ["0%"]}}, "bets.river", "above zero"),
        ({"bets": {"river": "75%"}}, "bets.river", "must be a list"),
        ({"raises": ["big"]}, "raises", "“big” is not a size for a raise"),
        ({"raises": ["2x"] * 13}, "raises", "the most is 12"),
        ({"target": 0}, "target", "from 0.001"),
        ({"target": float("nan")}, "target", "from 0.001"),
        ({"threads": 0}, "threads", "from 1"),
    ],
)
def test_a_refusal_names_its_cause(change, field, words):
    with pytest.raises(InvalidInput, match=words) as refusal:
        solve(**NUTS_OR_NOTHING | change)
    assert refusal.value.field == field


@pytest.mark.parametrize(
    ("line", "field", "words"),
    [
        (["bet 161"], "line.0", "may check or bet 160"),
        (["call"], "line.0", "may check or bet 160"),
        (["2c"], "line.0", "not in the tree"),
        (["check", "check"], "line", "a card is to come"),
        (["check", "check", "check"], "line.2", "One card must come"),
        (["check", "check", "Th"], "line.2", "on the board already"),
        (["bet 160", "fold"], "line", "the hand is over"),
        (["bet 160", "fold", "check"], "line.2", "The hand is over before"),
    ],
)
def test_a_line_is_refused_alike_before_a_solve_and_after(line, field, words):
    solution = solve(**PAIRED_TURN, target=50)
    for follow in (solution.at, lambda line: check_line(Spot.parse(**PAIRED_TURN), line)):
        with pytest.raises(InvalidInput, match=words) as refusal:
            follow(line)
        assert refusal.value.field == field


def test_a_line_is_written_as_for_the_referee():
    solution = solve(**PAIRED_TURN, target=50)
    found = solution.at(["Raise to 160", "call", "10♦", "ALL IN"])
    assert (found.to_act, found.actions) == (1, ["fold", "call"])
    assert "TsTc" in found.strategy
    assert not [combo for combo in found.strategy if "Td" in combo]
