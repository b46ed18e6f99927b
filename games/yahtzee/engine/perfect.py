"""The exact chance of each score under best play for points. `cardsite yahtzee_odds` rebuilds the table."""

import json
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np

from games.yahtzee.engine.endings import endings_of, stage_of, upper_of
from games.yahtzee.engine.keeps import ONE_MORE, PARTS
from games.yahtzee.engine.kernels.lanes import Floats
from games.yahtzee.engine.kernels.solving import SUBTOTALS
from games.yahtzee.engine.kernels.spreading import ending_chances, spread
from games.yahtzee.engine.scoring import Position
from games.yahtzee.engine.variants import Rules

TABLE = Path(__file__).with_name("perfect.json")


@cache
def chances(rules: Rules) -> dict[int, float]:
    """Of each final score of a whole game."""
    table = json.loads(TABLE.read_text())[rules.name]
    return {score: chance for score, chance in enumerate(table) if chance}


def share_below(score: int, rules: Rules) -> float:
    return sum(chance for lower, chance in chances(rules).items() if lower < score)


def distribution(start: Position, on_turn: Callable[[], object] = lambda: None) -> Floats:
    """The chance of each number of points still to come, by following every card that best play can reach."""
    first = np.zeros((SUBTOTALS, 1))
    first[upper_of(start)] = 1
    # For each stage, the chance of each subtotal and of each number of points gained.
    stages = {stage_of(start): first}
    for _ in start.open:
        following: dict[Position, Floats] = {}
        while stages:
            _play_turn(*stages.popitem(), into=following)
        stages = following
        on_turn()
    total = np.zeros(max(each.shape[1] for each in stages.values()))
    for so_far in stages.values():
        total[: so_far.shape[1]] += so_far.sum(axis=0)
    return np.trim_zeros(total, "b")


def _play_turn(stage: Position, so_far: Floats, *, into: dict[Position, Floats]) -> None:
    turn, uppers = endings_of(stage), np.flatnonzero(so_far.any(axis=1))
    so_far = np.ascontiguousarray(so_far[uppers, : np.flatnonzero(so_far.any(axis=0))[-1] + 1])
    likely = ending_chances(turn.expected(uppers).T.copy(), turn.of_roll, ONE_MORE, PARTS)
    gains, reached = turn.after(uppers)
    for later, endings in turn.branches:
        if likely[:, endings].any():
            into[later] = _widened(into.get(later), so_far.shape[1] + gains[endings].max())
            spread(
                so_far,
                likely[:, endings].copy(),
                gains[endings].T.copy(),
                reached[endings].T.copy(),
                into[later],
            )


def _widened(table: Floats | None, width: int) -> Floats:
    if table is not None and table.shape[1] >= width:
        return table
    wider = np.zeros((SUBTOTALS, width))
    if table is not None:
        wider[:, : table.shape[1]] = table
    return wider
