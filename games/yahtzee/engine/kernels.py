"""Solving the one-player game backwards from the full card. The plain twin is `solver.plain_value`.

Cards that differ only in their upper subtotal face the same choices, so each is a lane of one vector.
"""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined, kernel

Floats = NDArray[np.float64]
Numbers = NDArray[np.uint32]
u64 = np.uint64

KEEPS, FIRST_ROLL = 462, 210
BOXES, FULL_HOUSE, YAHTZEE = 13, 8, 11
FORCED, FREE, NONE = range(3)
SUBTOTALS, TARGET, BONUS = 64, 63, 35
LANES = 48
"""At most 44 subtotals differ: those that can have been scored, with the bonus still in reach."""


@inlined
def at(row: int, lane: int) -> u64:
    """Unsigned, or Numba would check for a negative index and so not vectorise."""
    return u64(row) * u64(LANES) + u64(lane)


@inlined
def larger(one: float, other: float) -> float:
    return one if one > other else other


@inlined
def aligned(size: int) -> Floats:
    """Starting on a cache line, so that no vector straddles two."""
    room = np.zeros(size + 8)
    return room[-np.int64(room.ctypes.data) % 64 // 8 :]


@kernel
def fill_sequels(values: Floats, used: int, scored: int, lowest: int, sequels: Floats) -> None:
    """What follows from filling each box: row `6 * box + n`, for n matching dice, or n = 1 for a yahtzee."""
    for box in range(BOXES):
        if not used >> box & 1:
            for count in range(6 if box < 6 else 2 if box == YAHTZEE else 1):
                later = values[used | 1 << box, 1 if box == YAHTZEE and count else scored]
                points = (box + 1) * count if box < 6 else 0
                for lane in range(LANES):
                    upper = lowest + lane
                    bonus = BONUS if upper < TARGET <= upper + points else 0
                    sequels[at(6 * box + count, lane)] = later[u64(min(upper + points, TARGET))] + bonus


@kernel
def score_rolls(used: int, scored: int, joker: int, points: Numbers, sequels: Floats, worth: Floats) -> None:
    """Each roll's worth in its best box."""
    for roll in range(KEEPS - FIRST_ROLL):
        allowed, is_wild, extra = ~used, False, 0.0
        if points[roll, YAHTZEE] and used >> YAHTZEE & 1 and joker != NONE:
            own = 1 << (int(np.int64(points[roll, BOXES - 1])) // 5 - 1)
            is_wild, extra = used & own != 0, 100.0 * scored
            if joker == FORCED:
                allowed = own if not is_wild else allowed & 0x1FC0 if allowed & 0x1FC0 else allowed
        for lane in range(LANES):
            worth[at(FIRST_ROLL + roll, lane)] = 0.0
        for box in range(BOXES):
            if allowed >> box & 1:
                gain = np.int64(points[roll, box])
                if is_wild and FULL_HOUSE <= box < YAHTZEE:
                    gain = np.int64((25, 30, 40)[box - FULL_HOUSE])
                row = 6 * box + int(gain // (box + 1) if box < 6 else box == YAHTZEE and gain > 0)
                for lane in range(LANES):
                    here = at(FIRST_ROLL + roll, lane)
                    worth[here] = larger(worth[here], sequels[at(row, lane)] + (gain + extra))


@kernel
def average(worth: Floats, one_more: Numbers) -> None:
    """From the rolls' worth, each keep's: the mean over one more die."""
    for keep in range(FIRST_ROLL - 1, -1, -1):
        a, b, c, d, e, f = one_more[keep]
        for n in range(LANES):
            low = worth[at(a, n)] + worth[at(b, n)] + worth[at(c, n)]
            worth[at(keep, n)] = (low + (worth[at(d, n)] + worth[at(e, n)] + worth[at(f, n)])) * (1 / 6)


@kernel
def keep_best(worth: Floats, one_fewer: Numbers) -> None:
    """From the keeps' worth, each roll's: that of its best part."""
    for keep in range(1, KEEPS):
        a, b, c, d, e = one_fewer[keep]
        for n in range(LANES):
            first = larger(larger(worth[at(a, n)], worth[at(b, n)]), worth[at(c, n)])
            second = larger(larger(worth[at(d, n)], worth[at(e, n)]), worth[at(keep, n)])
            worth[at(keep, n)] = larger(first, second)


@kernel
def solve_into(values: Floats, joker: int, points: Numbers, one_more: Numbers, one_fewer: Numbers) -> None:
    """`values[used, scored, upper]` becomes the points still to come. `used` has a bit for each box."""
    sequels, worth = aligned(6 * BOXES * LANES), aligned(KEEPS * LANES)
    for used in range((1 << BOXES) - 2, -1, -1):
        to_come = 0
        for box in range(6):
            to_come += 5 * (box + 1) * (~used >> box & 1)
        lowest = min(max(TARGET - 1 - to_come, 0), SUBTOTALS - LANES)
        for scored in range(1 + (used >> YAHTZEE & 1)):
            fill_sequels(values, used, scored, lowest, sequels)
            score_rolls(used, scored, joker, points, sequels, worth)
            average(worth, one_more)
            for _ in range(2):
                keep_best(worth, one_fewer)
                average(worth, one_more)
            for upper in range(SUBTOTALS):
                values[used, scored, upper] = worth[min(max(upper - lowest, 0), LANES - 1)]
