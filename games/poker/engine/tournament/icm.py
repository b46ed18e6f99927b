"""What each stack is worth in prizes, by Malmuth and Harville's model and by a chip chop.

In that model the next place goes to each player who is left in proportion to their chips. That is a race in
which each finishes after an exponential time, at a rate of their stack. So a player's equity is an
integral over their own time of the prize that they would get then, and no orders of finishing are listed.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

STEP = 0.08
"""Of the logarithm of time. The trapezium rule is then right to about one part in 10^10, for 200 players."""
EARLIEST, LATEST = 1e-11, 30
"""In mean times of the largest stack, and of the smallest."""
TIMES_AT_ONCE = 64

Floats = NDArray[np.float64]


def icm(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each player's expected prize. Those with no chips share the last places."""
    paid = np.array([*prizes, *[0] * len(stacks)][: len(stacks)], dtype=float)
    chips = np.array(stacks, dtype=float)
    has_chips = chips > 0
    rates = chips[has_chips] / chips.max()
    equities = np.zeros(len(stacks))
    if not has_chips.all():
        equities[~has_chips] = paid[len(rates) :].mean()
    times = np.exp(np.arange(np.log(EARLIEST), np.log(LATEST / rates.min()), STEP))
    for start in range(0, len(times), TIMES_AT_ONCE):
        spans = np.outer(rates, times[start : start + TIMES_AT_ONCE])
        prize_then = _prizes_at(-np.expm1(-spans), paid[: min(len(prizes), len(rates))])
        equities[has_chips] += STEP * (spans * np.exp(-spans) * prize_then).sum(axis=1)
    return list(map(float, equities))


def _prizes_at(finished: Floats, prizes: Floats) -> Floats:
    """Each player's expected prize if they finish at each time, from each one's chance of having done so."""
    players, times = finished.shape
    # For each player, the chances that 0, 1, 2… of those listed before them have finished.
    before = np.zeros((players, len(prizes) + 1, times))
    before[0, 0] = 1
    for player in range(1, players):
        before[player] = before[player - 1] * (1 - finished[player - 1])
        before[player, 1:] += before[player - 1, :-1] * finished[player - 1]
    # For each of those counts, the prize to expect once those listed after them are counted too.
    worth = np.outer([*prizes, 0], np.ones(times))
    expected = np.empty_like(finished)
    for player in reversed(range(players)):
        expected[player] = (before[player] * worth).sum(axis=0)
        worth[:-1] += finished[player] * (worth[1:] - worth[:-1])
    return expected


def chip_chop(stacks: Sequence[float], prizes: Sequence[float]) -> list[float]:
    """Each gets the least prize that they are sure of, and the rest goes by chips."""
    paid = [*prizes, *[0] * len(stacks)][: len(stacks)]
    rest, chips = sum(paid) - min(paid) * len(stacks), sum(stacks)
    return [min(paid) + rest * stack / chips for stack in stacks]
