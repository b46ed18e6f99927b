"""Every hand's showdown against a range, in one pass over hands that are sorted weakest first.

A running total of the range, less its totals for a hand's own two cards, is the weight of the hands so far
that share no card with it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined
from games.poker.equity.kernels.shared import Bytes, Floats

Weights = NDArray[np.floating[Any]]
Index = np.uint16
"""Unsigned, so that Numba adds no check for a negative one."""


@inlined
def add_hands(
    cards: Bytes, weights: Weights, start: Index, end: Index, total: float, by_card: Floats
) -> float:
    """Add these hands to the total for each card, and give the new running total."""
    for hand in range(start, end):
        total += weights[hand]
        by_card[cards[hand, 0]] += weights[hand]
        by_card[cards[hand, 1]] += weights[hand]
    return total


@inlined
def weight_met(cards: Bytes, weights: Weights, hand: int, total: float, by_card: Floats) -> Any:
    """The weight that shares no card with a hand that has been added, and so was taken off twice."""
    return total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]] + weights[hand]


@inlined
def sweep_showdowns(
    cards: Bytes, ends: NDArray[np.uint16], weights: Weights, by_card: Floats, points: Weights
) -> float:
    """Fill `points` with twice the weight that each hand beats, plus the weight that it ties.

    `ends` is where each hand's equals end, and `by_card` starts at zero. It gives the range's total.
    """
    total, start = 0.0, np.uint16(0)
    while start < len(points):
        end = ends[start]
        for hand in range(start, end):
            points[hand] = total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]]
        total = add_hands(cards, weights, start, end, total, by_card)
        for hand in range(start, end):
            points[hand] += weight_met(cards, weights, hand, total, by_card)
        start = end
    return total
