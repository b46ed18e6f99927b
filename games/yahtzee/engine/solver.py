"""The worth of every scorecard under best play."""

import zlib
from functools import cache
from statistics import fmean

import numpy as np

from games.kit.jit import kept_array
from games.yahtzee.engine.dice import FACES, Dice
from games.yahtzee.engine.keeps import ONE_FEWER, ONE_MORE, ROLLS, parts_of
from games.yahtzee.engine.kernels.lanes import Floats, Numbers
from games.yahtzee.engine.kernels.solving import SUBTOTALS, Scoring, solve_into
from games.yahtzee.engine.scoring import Position
from games.yahtzee.engine.variants import UPPER_TARGET, Rules, Variant


@cache
def points_table(variant: Variant) -> Numbers:
    """By roll and box."""
    return np.array([[box.score(dice) for box in variant.boxes.values()] for dice in ROLLS], np.uint32)


def solve(rules: Rules) -> Floats:
    scoring = _in_numbers(rules)
    values = np.zeros((1 << len(rules.variant.boxes), 2 if scoring.jokers_box >= 0 else 1, SUBTOTALS))
    solve_into(values, scoring, ONE_MORE, ONE_FEWER)
    return values


@cache
def solution(rules: Rules) -> Floats:
    """As `solve`, but kept on disk, under a name that changes if the rules do."""
    checksum = zlib.crc32(b"".join(np.asarray(each).tobytes() for each in _in_numbers(rules)))
    return kept_array(f"{rules.name}-{checksum:x}", lambda: solve(rules))


def _in_numbers(rules: Rules) -> Scoring:
    boxes = list(rules.variant.boxes)
    joker = None if rules.joker == "none" else rules.variant.joker
    return Scoring(
        points=points_table(rules.variant),
        upper_bonus=rules.variant.upper_bonus,
        jokers_box=boxes.index(joker.box) if joker else -1,
        joker_bonus=joker.bonus if joker else 0,
        joker_points=np.array([joker.points.get(box, 0) if joker else 0 for box in boxes], np.uint32),
        joker_is_forced=rules.joker == "forced",
    )


def values_by_upper(position: Position) -> Floats:
    """The points still to come on this card, for each upper subtotal that it might have."""
    rules = position.rules
    used = sum(1 << place for place, box in enumerate(rules.variant.boxes) if box in position.used)
    values: Floats = solution(rules)[used, int(position.yahtzee_scored and rules.joker != "none")]
    return values


def value(position: Position) -> float:
    """The points still to come, before the turn's first roll."""
    return float(values_by_upper(position)[min(position.upper, UPPER_TARGET)])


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
