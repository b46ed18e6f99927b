"""The worth of every scorecard under best play."""

import zlib
from functools import cache
from statistics import fmean

import numpy as np

from games.kit.jit import kept_array
from games.yahtzee.engine import kernels
from games.yahtzee.engine.dice import FACES, Dice
from games.yahtzee.engine.keeps import ONE_FEWER, ONE_MORE, POINTS, parts_of
from games.yahtzee.engine.kernels import Floats
from games.yahtzee.engine.scoring import CATEGORIES, JOKERS, UPPER_TARGET, Position

BITS = {category: 1 << box for box, category in enumerate(CATEGORIES)}


def solve(joker: str) -> Floats:
    values = np.zeros((1 << len(CATEGORIES), 2, kernels.SUBTOTALS))
    kernels.solve_into(values, JOKERS.index(joker), POINTS, ONE_MORE, ONE_FEWER)
    return values


@cache
def solution(joker: str) -> Floats:
    return kept_array(f"yahtzee-{joker}-{zlib.crc32(POINTS.tobytes()):x}", lambda: solve(joker))


def used_bits(position: Position) -> int:
    return sum(BITS[category] for category in position.used)


def value(position: Position) -> float:
    """The points still to come, before the turn's first roll."""
    upper = min(position.upper, UPPER_TARGET)
    return float(solution(position.joker)[used_bits(position), int(position.yahtzee_scored), upper])


def box_values(position: Position, dice: Dice) -> dict[str, float]:
    """The points to come from each box that these dice may go in, its own included."""
    extra = position.yahtzee_bonus(dice)
    return {
        box: points + extra + position.upper_bonus(box, points) + value(position.after(box, points))
        for box, points in position.boxes(dice).items()
    }


def plain_value(position: Position) -> float:
    """One card's value from those of the cards that follow it, just as the rules say."""

    @cache
    def rolled(dice: Dice, rolls_left: int) -> float:
        if rolls_left == 0:
            return max(box_values(position, dice).values())
        return max(kept(keep, rolls_left - 1) for keep in parts_of(dice))

    @cache
    def kept(keep: Dice, rolls_left: int) -> float:
        if len(keep) == 5:
            return rolled(keep, rolls_left)
        return fmean(kept(tuple(sorted((*keep, face))), rolls_left) for face in FACES)

    return kept((), 2)
