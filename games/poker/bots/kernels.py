"""Every holding's share of the pot against a range, on each of a few runouts."""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import kernel
from games.poker.engine.ranking.kernels.ranking import rank_hands
from games.poker.equity.kernels.shared import Combos, Floats, Masks, u16, u32, u64
from games.poker.equity.kernels.showdown import sweep_showdowns, weight_met
from games.poker.equity.kernels.sweep import sort_by

Orders = NDArray[np.uint16]


@kernel
def sort_holdings(boards: Masks, combos: Combos, orders: Orders, starts: Orders, ends: Orders) -> None:
    """For each board, the combos that it leaves, weakest first, and where each one's equals start and end."""
    size = orders.shape[1]
    alive = np.empty(len(combos.masks) + 1, u16)
    masks = np.empty(size, u64)
    strengths = np.empty(size, u32)
    order = np.empty(size, u32)
    spare = np.empty(size, u32)
    counts = np.empty((4, 256), u32)
    for row in range(len(boards)):
        count = 0
        for combo in range(len(combos.masks)):
            alive[count] = combo
            count += combos.masks[combo] & boards[row] == 0
        for n in range(size):
            masks[n] = combos.masks[alive[n]] | boards[row]
        rank_hands(masks, strengths)
        sort_by(strengths, order, spare, counts)
        for n in range(size):
            orders[row, n] = alive[order[n]]
            starts[row, n] = starts[row, n - 1] if n and strengths[order[n]] == strengths[order[n - 1]] else n
        for n in range(size - 1, -1, -1):
            ends[row, n] = (
                ends[row, n + 1] if n + 1 < size and starts[row, n] == starts[row, n + 1] else n + 1
            )


@kernel
def shares_against(
    weights: Floats, combos: Combos, orders: Orders, ends: Orders, shares: NDArray[np.float32]
) -> None:
    """`shares[board, combo]` becomes its showdown share against the range, with card removal."""
    size = orders.shape[1]
    cards = np.empty((size, 2), np.uint8)
    sorted_weights = np.empty(size)
    by_card, points = np.empty(52), np.empty(size)
    for row in range(len(orders)):
        order = orders[row]
        for n in range(size):
            combo = order[n]
            cards[n, 0], cards[n, 1] = combos.cards[combo, 0], combos.cards[combo, 1]
            sorted_weights[n] = weights[combo]
        by_card[:] = 0
        total = sweep_showdowns(cards, ends[row], sorted_weights, by_card, points)
        for n in range(size):
            met = weight_met(cards, sorted_weights, n, total, by_card)
            shares[row, order[n]] = (points[n] + 1e-12) / (2 * met + 2e-12)
