"""Dealing and ranking tables in blocks. The plain twin is `hunt.numbered_deal`.

Every inner loop runs across the deals of a block, never along one deal, so that it vectorises.
"""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined, kernel
from games.poker.engine.ranking.kernels.ranking import rank_hands

u8 = np.uint8
u64 = np.uint64

BLOCK = 256
DRAWS_PER_WORD = 5
FRACTION_BITS = 58
# SplitMix64, by Steele, Lea and Flood.
GAMMA, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB


@inlined
def random_word(key: u64, number: u64) -> u64:
    word = key + number * u64(GAMMA)
    word = (word ^ (word >> u64(30))) * u64(MIX_1)
    word = (word ^ (word >> u64(27))) * u64(MIX_2)
    return word ^ (word >> u64(31))


@inlined
def card_bit(card: u8) -> u64:
    return u64(1) << u64(u8(u8(u8(card & u8(3)) << u8(4)) | u8(card >> u8(2))))


@kernel
def deal_block(keys: NDArray[u64], first: int, cards: NDArray[u8], words: NDArray[u64]) -> None:
    """Fill `cards[place, n]` with the cards of deal `first + n`, as indexes into DECK."""
    for place in range(len(cards)):
        if place % DRAWS_PER_WORD == 0:
            key = keys[place // DRAWS_PER_WORD]
            for n in range(len(words)):
                words[n] = random_word(key, u64(first + n))
        left, draws = u64(u8(52 - place)), cards[place]
        for n in range(len(words)):
            words[n] = (words[n] & u64((1 << FRACTION_BITS) - 1)) * left
            draws[n] = u8(words[n] >> u64(FRACTION_BITS))

    # A draw counts among the cards then left. Putting back each earlier one, last first, gives the card.
    for earlier in range(len(cards) - 2, -1, -1):
        taken = cards[earlier]
        for later in range(earlier + 1, len(cards)):
            draws = cards[later]
            for n in range(len(draws)):
                draws[n] = u8(draws[n] + u8(draws[n] >= taken[n]))


@kernel
def first_win(keys: NDArray[u64], players: int, low: int, high: int, first: int, last: int) -> int:
    """The first deal from number `first` to `last` won with a strength from `low` to `high`, or 0."""
    cards = np.empty((5 + 2 * players, BLOCK), u8)
    words = np.empty(BLOCK, u64)
    boards = np.empty(BLOCK, u64)
    masks = np.empty(BLOCK, u64)
    strengths = np.empty(BLOCK, np.uint32)
    best = np.empty(BLOCK, np.uint32)

    for start in range(first, last + 1, BLOCK):
        deal_block(keys, start, cards, words)
        boards[:] = 0
        for place in range(5):
            for n in range(len(boards)):
                boards[n] |= card_bit(cards[place, n])
        best[:] = 0
        for seat in range(players):
            left, right = cards[5 + 2 * seat], cards[6 + 2 * seat]
            for n in range(len(masks)):
                masks[n] = boards[n] | card_bit(left[n]) | card_bit(right[n])
            rank_hands(masks, strengths)
            for n in range(len(best)):
                best[n] = max(best[n], strengths[n])
        for n in range(min(BLOCK, last + 1 - start)):
            if low <= best[n] <= high:
                return start + n
    return 0
