"""One turn, from what each final roll is worth back to its start, for many cards at once."""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined, kernel

Floats = NDArray[np.float64]
Numbers = NDArray[np.uint32]
Integers = NDArray[np.int64]
u64 = np.uint64

KEEPS, FIRST_ROLL = 462, 210
ROLLS = KEEPS - FIRST_ROLL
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
def play_turn(worth: Floats, one_more: Numbers, one_fewer: Numbers) -> None:
    """From the final rolls' worth, that of the turn, which is left in the first row."""
    average(worth, one_more)
    for _ in range(2):
        keep_best(worth, one_fewer)
        average(worth, one_more)


@kernel
def turn_values(endings: Floats, of_roll: Numbers, one_more: Numbers, one_fewer: Numbers) -> Floats:
    """What a turn is worth to each card, where `endings[ending, card]` is what each way to end it is."""
    count, cards = endings.shape
    values = np.empty(cards)
    batch, worth = aligned(count * LANES), aligned(KEEPS * LANES)
    for first in range(0, cards, LANES):
        lanes = min(LANES, cards - first)
        for ending in range(count):
            for lane in range(lanes):
                batch[at(ending, lane)] = endings[ending, u64(first + lane)]
        for roll in range(ROLLS):
            for lane in range(LANES):
                worth[at(FIRST_ROLL + roll, lane)] = 0.0
            for ending in of_roll[roll]:
                for lane in range(LANES):
                    here = at(FIRST_ROLL + roll, lane)
                    worth[here] = larger(worth[here], batch[at(ending, lane)])
        play_turn(worth, one_more, one_fewer)
        for lane in range(lanes):
            values[first + lane] = worth[lane]
    return values
