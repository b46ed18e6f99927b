"""Every holding's share of the pot against a range, on each of a few runouts."""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import kernel
from games.poker.engine.kernels.ranking import rank_hands
from games.poker.equity.kernels.shared import Combos, Floats, Masks, u16, u32, u64
from games.poker.equity.kernels.sweep import sort_by

Orders = NDArray[np.uint16]


@kernel
def sort_holdings(boards: Masks, combos: Combos, orders: Orders, starts: Orders, ends: Orders) -> None:
    """For each board, the combos that it leaves, weakest first, and where each one's equals start and end."""
    size = orders.shape[1]
    alive, masks, strengths = np.empty(len(combos.masks) + 1, u16), np.empty(size, u64), np.empty(size, u32)
    order, spare, counts = np.empty(size, u32), np.empty(size, u32), np.empty((4, 256), u32)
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
    by_card, beaten = np.empty(52), np.empty(size)
    for row in range(len(orders)):
        order, total, start = orders[row], 0.0, u16(0)
        by_card[:] = 0
        while start < size:
            end = ends[row, start]
            for n in range(start, end):
                beaten[n] = total - by_card[combos.cards[order[n], 0]] - by_card[combos.cards[order[n], 1]]
            for n in range(start, end):
                total += weights[order[n]]
                by_card[combos.cards[order[n], 0]] += weights[order[n]]
                by_card[combos.cards[order[n], 1]] += weights[order[n]]
            for n in range(start, end):
                beaten[n] += total - by_card[combos.cards[order[n], 0]] - by_card[combos.cards[order[n], 1]]
            start = end
        for n in range(size):
            combo = order[n]
            met = total - by_card[combos.cards[combo, 0]] - by_card[combos.cards[combo, 1]] + weights[combo]
            shares[row, combo] = (beaten[n] + weights[combo] + 1e-12) / (2 * met + 2e-12)
