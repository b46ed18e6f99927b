"""Solving the one-player game backwards from the full card. The plain twin is `solver.plain_value`."""

from typing import NamedTuple

import numpy as np

from games.kit.jit import kernel
from games.yahtzee.engine.kernels.lanes import (
    FIRST_ROLL,
    KEEPS,
    LANES,
    ROLLS,
    Floats,
    Numbers,
    aligned,
    at,
    larger,
    play_turn,
    u64,
)

SUBTOTALS, TARGET = 64, 63
UPPER_BITS = 0b111111


class Scoring(NamedTuple):
    """The rules in numbers. Boxes go by their place on the card, the six upper ones first."""

    points: Numbers
    """By roll and box."""
    upper_bonus: int
    jokers_box: int
    """-1 if there is no joker."""
    joker_bonus: int
    joker_points: Numbers
    """By box, and 0 where a joker scores as any roll does."""
    joker_is_forced: bool


@kernel
def fill_sequels(
    values: Floats, used: int, scored: int, lowest: int, rules: Scoring, sequels: Floats
) -> None:
    """What follows from filling each box: row `6 * box + n`, for n matching dice, or n = 1 for a yahtzee."""
    for box in range(rules.points.shape[1]):
        if not used >> box & 1:
            is_jokers = box == rules.jokers_box
            for count in range(6 if box < 6 else 2 if is_jokers else 1):
                later = values[used | 1 << box, 1 if is_jokers and count else scored]
                points = (box + 1) * count if box < 6 else 0
                for lane in range(LANES):
                    upper = lowest + lane
                    bonus = rules.upper_bonus if upper < TARGET <= upper + points else 0
                    sequels[at(6 * box + count, lane)] = later[u64(min(upper + points, TARGET))] + bonus


@kernel
def score_rolls(used: int, scored: int, rules: Scoring, sequels: Floats, worth: Floats) -> None:
    """Each roll's worth in its best box."""
    points, jokers_box = rules.points, rules.jokers_box
    boxes = points.shape[1]
    for roll in range(ROLLS):
        allowed, is_wild, extra = ~used & ((1 << boxes) - 1), False, 0
        if jokers_box >= 0 and used >> jokers_box & 1 and points[roll, jokers_box]:
            own = 1 << int(np.argmax(points[roll, :6]))
            is_wild, extra = used & own != 0, rules.joker_bonus * scored
            if rules.joker_is_forced and not is_wild:
                allowed = own
            elif rules.joker_is_forced and allowed & ~UPPER_BITS:
                allowed &= ~UPPER_BITS
        for lane in range(LANES):
            worth[at(FIRST_ROLL + roll, lane)] = 0.0
        for box in range(boxes):
            if allowed >> box & 1:
                gain = np.int64(points[roll, box])
                if is_wild and rules.joker_points[box]:
                    gain = np.int64(rules.joker_points[box])
                row = 6 * box + int(gain // (box + 1) if box < 6 else box == jokers_box and gain > 0)
                for lane in range(LANES):
                    here = at(FIRST_ROLL + roll, lane)
                    worth[here] = larger(worth[here], sequels[at(row, lane)] + (gain + extra))


@kernel
def solve_into(values: Floats, rules: Scoring, one_more: Numbers, one_fewer: Numbers) -> None:
    """`values[used, scored, upper]` becomes the points still to come. `used` has a bit for each box."""
    boxes = rules.points.shape[1]
    sequels, worth = aligned(6 * boxes * LANES), aligned(KEEPS * LANES)
    for used in range((1 << boxes) - 2, -1, -1):
        to_come = 0
        for box in range(6):
            to_come += 5 * (box + 1) * (~used >> box & 1)
        lowest = min(max(TARGET - 1 - to_come, 0), SUBTOTALS - LANES)
        may_have_scored = rules.jokers_box >= 0 and used >> rules.jokers_box & 1 == 1
        for scored in range(2 if may_have_scored else 1):
            fill_sequels(values, used, scored, lowest, rules, sequels)
            score_rolls(used, scored, rules, sequels, worth)
            play_turn(worth, one_more, one_fewer)
            for upper in range(SUBTOTALS):
                values[used, scored, upper] = worth[min(max(upper - lowest, 0), LANES - 1)]
