"""Omaha showdowns, by looking up each pair of hole cards. The plain twin is `omaha.plain.tally_plainly`.

A card is its place in DECK, so `card >> 2` is its rank and `card & 3` its suit.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import count_bits, inlined, kernel
from games.poker.engine.ranking.kernels.hunting import card_bit, random_word
from games.poker.equity.kernels.deals import PARENT, PLAIN_SHAPES, SUITED, Shapes, Ways, count_outcomes
from games.poker.equity.kernels.shared import (
    CATEGORY_SHIFT,
    Bytes,
    Ints,
    Strengths,
    judge_all,
    u16,
    u32,
    u64,
)
from games.poker.equity.tally import Tally

HOLE_CARDS = 4
BLOCK = 2048


class Tables(NamedTuple):
    pairs: Bytes
    """By two cards, the number of their pair of ranks."""
    after: NDArray[np.uint16]
    """By the number of a board's ranks, and one more rank, the new number. The empty board's is the last."""
    plain: Strengths
    """By pair and the number of a board's ranks, the best hand if suits are ignored."""
    flushes: Strengths
    """By suited pair and the board's ranks in that suit, as bits, the best flush or 0."""


@kernel
def count_shapes(
    shapes: Shapes, first: int, last: int, ways: Ways, plain: Strengths, flushes: Strengths, counts: Ints
) -> None:
    """Count the showdowns on these shapes of board, each as often as it can come.

    `plain` and `flushes` have a row for each player. A shape with suits is taken off the ways of the same
    ranks without, which leaves those the boards on which nobody has a flush.
    """
    players = len(plain)
    parents, suited, kept_ways = np.empty(BLOCK, u16), np.empty(BLOCK, u16), np.empty(BLOCK, u16)
    best = np.empty(BLOCK, u32)
    strengths = np.empty((players, BLOCK), u32)
    outcomes = np.empty((players + 1, BLOCK), np.uint8)
    all_parents, all_suited = shapes[PARENT], shapes[SUITED]
    for start in range(first, last, BLOCK):
        count = 0
        for n in range(u64(start), u64(min(start + BLOCK, last))):
            at = u64(count)
            parents[at], suited[at], kept_ways[at] = all_parents[n], all_suited[n], ways[n]
            count += ways[n] > 0
        for n in range(count if first >= PLAIN_SHAPES else 0):
            ways[parents[n]] -= kept_ways[n]
        for seat in range(players):
            without, with_flush, own = plain[seat], flushes[seat], strengths[seat]
            for n in range(count):
                own[n] = max(without[parents[n]], with_flush[suited[n]])
        judge_all(strengths, count, best, outcomes)
        for seat in range(players):
            count_outcomes(outcomes[seat], strengths[seat], kept_ways[:count], counts[seat])


@kernel
def deal_at_random(key: u64, first: int, deck: Bytes, places: Ints, deals: Bytes) -> None:
    """Fill these places in each row, by the first steps of a Fisher-Yates shuffle of the deck."""
    for n in range(len(deals)):
        for step in range(len(places)):
            word = random_word(key, u64((first + n) * len(places) + step))
            pick = u64(step) + ((word >> u64(8)) * u64(len(deck) - step) >> u64(56))
            card = deck[pick]
            deck[pick], deck[step] = deck[step], card
            deals[n, u64(places[step])] = card


@inlined
def flush_suit(board: u64) -> int:
    """The suit of which the board has three or more cards, or 4 for none."""
    found = 4
    for suit in range(4):
        found = suit if count_bits(u16(board >> u64(16 * suit))) >= 3 else found
    return found


@kernel
def count_deals(deals: Bytes, to_come: int, tables: Tables, tally: Tally) -> None:
    """Count each row's showdown. A row has each player's cards, and then the board's.

    The last `to_come` cards are also counted as next cards.
    """
    pairs, after, plain, flushes = tables
    hands, categories, cards = tally
    players, size = len(hands), deals.shape[1]
    strengths = np.empty(players, u32)
    for n in range(len(deals)):
        ranks, board = u16(len(after) - 1), u64(0)
        for place in range(HOLE_CARDS * players, size):
            card = deals[n, u64(place)]
            ranks = after[ranks, u64(card >> 2)]
            board |= card_bit(card)
        suit = flush_suit(board)
        suited = u16(board >> u64(16 * (suit & 3)))

        best = u32(0)
        for seat in range(players):
            strength = u32(0)
            for high in range(1, HOLE_CARDS):
                for low in range(high):
                    one = deals[n, u64(HOLE_CARDS * seat + high)]
                    other = deals[n, u64(HOLE_CARDS * seat + low)]
                    strength = max(strength, plain[pairs[one, other], ranks])
                    if (one & 3 == suit) & (other & 3 == suit):
                        strength = max(strength, flushes[pairs[one, other], suited])
            strengths[seat] = strength
            best = max(best, strength)

        winners = 0
        for seat in range(players):
            winners += strengths[seat] == best
        for seat in range(players):
            outcome = u64(winners * (strengths[seat] == best))
            hands[seat, 0, outcome] += 1
            categories[seat, strengths[seat] >> u32(CATEGORY_SHIFT)] += 1
            for place in range(size - to_come, size):
                cards[seat, deals[n, u64(place)], outcome] += 1
