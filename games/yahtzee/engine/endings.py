"""The ways that a turn can end, as arrays.

A *stage* is a position without its upper subtotal. All the cards of one stage have the same endings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from games.yahtzee.engine import solver
from games.yahtzee.engine.keeps import FIVE_ALIKE, ROLLS
from games.yahtzee.engine.kernels.lanes import Floats, Integers, Numbers
from games.yahtzee.engine.scoring import Position
from games.yahtzee.engine.variants import UPPER, UPPER_TARGET, Variant


class Branch(NamedTuple):
    """The endings that lead to one stage."""

    stage: Position
    endings: slice


@dataclass(frozen=True)
class Endings:
    """Each ending is a box, its points and any bonus for an extra yahtzee."""

    boxes: Sequence[str]
    points: Integers
    """With that bonus."""
    upper_points: Integers
    of_roll: Numbers
    """Each roll's endings, in the order of the card. A joker with fewer repeats its last."""
    branches: Sequence[Branch]
    upper_bonus: int

    def after(self, uppers: Integers) -> tuple[Integers, Integers]:
        """The points gained and the new subtotal, by ending and by card, on cards with these subtotals."""
        reached = np.minimum(uppers + self.upper_points[:, None], UPPER_TARGET)
        earns_bonus = (reached == UPPER_TARGET) & (uppers < UPPER_TARGET)
        return self.points[:, None] + self.upper_bonus * earns_bonus, reached

    def expected(self, uppers: Integers) -> Floats:
        """The points still to come, by ending and by card, the ending's own included."""
        gains, reached = self.after(uppers)
        later = [solver.values_by_upper(stage)[reached[endings]] for stage, endings in self.branches]
        worth: Floats = np.concatenate(later) + gains
        return worth


def stage_of(position: Position) -> Position:
    return replace(position, upper=0)


def upper_of(position: Position) -> Integers:
    """The position's subtotal, as the one card of an array."""
    return np.array([min(position.upper, UPPER_TARGET)])


@lru_cache(maxsize=1024)
def endings_of(stage: Position) -> Endings:
    variant, joker = stage.rules.variant, stage.live_joker
    jokers = {roll: stage.boxes(ROLLS[roll]) for roll in FIVE_ALIKE} if joker else {}
    extra = stage.yahtzee_bonus(ROLLS[FIVE_ALIKE[0]])
    boxes: list[str] = []
    scores: list[tuple[int, int]] = []
    branches: list[Branch] = []
    columns = []
    of_joker: dict[int, list[int]] = {roll: [] for roll in jokers}
    for box in stage.open:
        first = len(scores)
        points, place_of_roll = _distinct_points(variant, box)
        scores += [(each, 0) for each in points]
        columns.append(first + place_of_roll)
        for roll, allowed in jokers.items():
            if box in allowed:
                of_joker[roll].append(len(scores))
                scores.append((allowed[box], extra))
        boxes += [box] * (len(scores) - first)
        branches += _branches(stage, box, first=first, end=len(scores))

    of_roll = np.stack(columns, axis=1).astype(np.uint32)
    for roll, endings in of_joker.items():
        of_roll[roll] = endings + endings[-1:] * (len(columns) - len(endings))
    own, extras = np.array(scores, np.int64).T
    return Endings(
        boxes=boxes,
        points=own + extras,
        upper_points=own * np.array([box in UPPER for box in boxes]),
        of_roll=of_roll,
        branches=branches,
        upper_bonus=variant.upper_bonus,
    )


def _branches(stage: Position, box: str, *, first: int, end: int) -> Iterator[Branch]:
    """A box's first ending is its lowest. In the yahtzee box that is 0, which leads to a stage of its own."""
    with_nothing, with_points = stage_of(stage.after(box, 0)), stage_of(stage.after(box, 1))
    if with_nothing != with_points:
        yield Branch(with_nothing, slice(first, first + 1))
        first += 1
    yield Branch(with_points, slice(first, end))


@cache
def _distinct_points(variant: Variant, box: str) -> tuple[list[int], Integers]:
    """What a box can hold, from the least, and each roll's place among those."""
    column = solver.points_table(variant)[:, list(variant.boxes).index(box)]
    points, place_of_roll = np.unique(column, return_inverse=True)
    return points.tolist(), place_of_roll
