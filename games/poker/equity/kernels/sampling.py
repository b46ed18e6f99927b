"""Drawing whole deals, a block at a time and without a branch on chance."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined, kernel
from games.poker.engine.ranking.kernels.hunting import random_word
from games.poker.engine.ranking.kernels.ranking import rank_hands
from games.poker.equity.kernels.shared import (
    CATEGORY_SHIFT,
    Bytes,
    Floats,
    Ints,
    Masks,
    judge_all,
    u16,
    u32,
    u64,
)
from games.poker.equity.tally import Tally

BLOCK = 512
CUT_BITS = 24


class Slots(NamedTuple):
    """What to draw: first the ranges that must be dealt together, then whatever is uniform.

    A slot is Walker's alias table. Column n holds options 2n and 2n + 1, and its cut chooses between them.
    """

    sizes: Ints
    cuts: NDArray[np.uint32]
    masks: Masks
    labels: Bytes
    """A player's hand on the grid, or the first of the board's cards."""
    seats: Ints
    """Whose the first slots are. The rest are the board's."""
    bound: int
    """How many slots reject the whole deal on a clash."""


@kernel
def alias_table(weights: Floats, cuts: NDArray[np.uint32], options: Ints) -> None:
    size = len(weights)
    heights = weights * (size / weights.sum())
    small = [n for n in range(size) if heights[n] < 1]
    large = [n for n in range(size) if heights[n] >= 1]
    for n in range(size):
        cuts[n], options[2 * n], options[2 * n + 1] = 1 << CUT_BITS, n, n
    while small and large:
        short, tall = small.pop(), large[-1]
        cuts[short] = round(heights[short] * (1 << CUT_BITS))
        options[2 * short + 1] = tall
        heights[tall] -= 1 - heights[short]
        if heights[tall] < 1:
            small.append(large.pop())


@inlined
def draw(
    key: u64, drawn: int, count: int, size: int, cuts: NDArray[np.uint32], options: NDArray[u16]
) -> None:
    for n in range(count):
        word = random_word(key, u64(drawn + n))
        column = (word >> u64(CUT_BITS)) * u64(size) >> u64(64 - CUT_BITS)
        options[n] = u64(2) * column + u64(u32(word & u64((1 << CUT_BITS) - 1)) >= cuts[column])


@kernel
def sample(slots: Slots, key: u64, board: u64, most_deals: int, most_draws: int, tally: Tally) -> None:
    players = len(tally.hands)
    used = np.empty(BLOCK, u64)
    boards = np.empty(BLOCK, u64)
    masks = np.empty(BLOCK, u64)
    alive = np.empty(BLOCK, u16)
    waiting = np.empty(BLOCK, u16)
    options = np.empty(BLOCK, u16)
    picks = np.empty((len(slots.sizes), BLOCK), u16)
    best = np.empty(BLOCK, u32)
    strengths = np.empty((players, BLOCK), u32)
    outcomes = np.empty((players + 1, BLOCK), np.uint8)
    hands = np.zeros((players, 169, 16), u32)
    categories = np.zeros((players, 4, 16), u32)
    deals = drawn = 0
    while deals < most_deals and drawn < most_draws:
        count = BLOCK
        for n in range(BLOCK):
            alive[n], used[n] = n, 0
        for slot in range(len(slots.sizes)):
            cards = slots.masks[slot]
            picked = picks[slot]
            size = slots.sizes[slot]
            cuts = slots.cuts[slot]
            if slot < slots.bound:
                draw(key, drawn, count, size, cuts, options)
                drawn, kept = drawn + count, u64(0)
                for n in range(count):
                    deal, mask = alive[n], cards[options[n]]
                    alive[kept], picked[deal] = deal, options[n]
                    kept += u64(used[deal] & mask == 0)
                    used[deal] |= mask
                count = int(np.int64(kept))
                continue
            # Any two cards are as likely as any others, so drawing only these again adds no bias.
            left = count
            for n in range(count):
                waiting[n] = alive[n]
            while left:
                draw(key, drawn, left, size, cuts, options)
                drawn, kept = drawn + left, u64(0)
                for n in range(left):
                    deal, mask = waiting[n], cards[options[n]]
                    clash = u64(used[deal] & mask != 0)
                    waiting[kept], picked[deal] = deal, options[n]
                    used[deal] |= mask & (clash - u64(1))
                    kept += clash
                left = int(np.int64(kept))

        count = min(count, most_deals - deals)
        deals += count
        for slot in range(len(slots.sizes) * (count < BLOCK)):
            for n in range(count):
                picks[slot, n] = picks[slot, alive[n]]
        boards[:count] = board
        for slot in range(players, len(slots.sizes)):
            for n in range(count):
                boards[n] |= slots.masks[slot, picks[slot, n]]
        for slot in range(players):
            for n in range(count):
                masks[n] = boards[n] | slots.masks[slot, picks[slot, n]]
            rank_hands(masks[:count], strengths[slot])
        judge_all(strengths, count, best, outcomes)
        for slot in range(players):
            for n in range(count):
                hands[slot, slots.labels[slot, picks[slot, n]], outcomes[slot, n]] += u32(1)
                categories[slot, u64(n & 3), strengths[slot, n] >> u32(CATEGORY_SHIFT)] += u32(1)
            for n in range(count if board and players < len(slots.sizes) else 0):
                tally.cards[
                    slots.seats[slot], slots.labels[players, picks[players, n]], outcomes[slot, n]
                ] += 1

    for slot in range(players):
        for hand, outcome in np.ndindex(tally.hands[0].shape):
            tally.hands[slots.seats[slot], hand, outcome] += hands[slot, hand, outcome]
        for part, category in np.ndindex(4, 9):
            tally.categories[slots.seats[slot], category] += categories[slot, part, category]
