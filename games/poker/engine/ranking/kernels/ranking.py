"""Ranking hands sixteen at a time. The plain twin is `hands.best_hand`.

A hand is four 13-bit sets of ranks, one for each suit. The code has no loop, table or real branch,
and every value is cast back to 16 bits (Numba would widen it to 64), so LLVM can fill a whole
vector register with hands.
"""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import count_bits, inlined, kernel, prefetch
from games.poker.engine.ranking.categories import Category

u16 = np.uint16
NONE = u16(0)
BLOCK = 128
AHEAD = 4 * BLOCK
HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = map(u16, Category)


@inlined
def pick(condition: bool | np.bool, yes: u16, no: u16) -> u16:
    return yes if condition else no


@inlined
def drop_lowest(ranks: u16) -> u16:
    return u16(ranks & u16(ranks - u16(1)))


@inlined
def drop_lowest_if(condition: bool | np.bool, ranks: u16) -> u16:
    return u16(ranks & u16(ranks - u16(condition)))


@inlined
def has_three(ranks: u16) -> bool:
    return bool(drop_lowest(drop_lowest(ranks)) != NONE)


@inlined
def straight_top(ranks: u16) -> u16:
    """The top rank of the best straight, or none."""
    below = u16(u16(ranks << u16(1)) | u16(ranks >> u16(12)))  # The ace also sits below the two.
    two_long = u16(ranks & below)
    four_long = u16(two_long & u16(two_long << u16(2)))
    five_long = u16(u16(four_long << u16(1)) & ranks)
    return u16(five_long & u16(~u16(five_long >> u16(1))))


@inlined
def tally(c: u16, d: u16, h: u16, s: u16) -> tuple[u16, u16, u16, u16, u16]:
    """The ranks held at least once, twice, three times and four times, and those of a flush."""
    either_cd = u16(c | d)
    both_cd = u16(c & d)
    either_hs = u16(h | s)
    both_hs = u16(h & s)
    held = u16(either_cd | either_hs)
    twice = u16(u16(both_cd | both_hs) | u16(either_cd & either_hs))
    thrice = u16(u16(both_cd & either_hs) | u16(both_hs & either_cd))
    quads = u16(both_cd & both_hs)

    # Three cards of one suit leave too few for a flush in another, so only one suit needs counting.
    suit_cd = pick(has_three(c), c, d)
    suit_hs = pick(has_three(h), h, s)
    suit = pick(has_three(suit_cd), suit_cd, suit_hs)
    return held, twice, thrice, quads, pick(has_three(drop_lowest(drop_lowest(suit))), suit, NONE)


@inlined
def rank_tally(held: u16, twice: u16, thrice: u16, quads: u16, suit: u16) -> tuple[u16, u16]:
    """The low and high halves of the strength of five to seven cards."""
    is_flush = suit != NONE
    is_paired = twice != NONE
    is_paired_twice = drop_lowest(twice) != NONE
    has_trips, has_quads = thrice != NONE, quads != NONE
    is_full = has_trips & is_paired_twice & (quads == NONE)

    made = drop_lowest_if(has_three(twice), twice)
    made = pick(has_trips, drop_lowest_if(drop_lowest(thrice) != NONE, thrice), made)
    made = pick(has_quads, quads, made)
    made = pick(is_flush, NONE, made)

    category = pick(is_paired_twice, TWO_PAIR, u16(is_paired))
    category = pick(has_trips, TRIPS, category)
    category = pick(is_full, FULL_HOUSE, category)
    category = pick(has_quads, QUADS, category)
    category = pick(is_flush, FLUSH, category)

    # Five cards hold only so many different ranks. Up to two more are spare, and the lowest go.
    playing = pick(is_paired_twice | has_trips, u16(3), u16(u16(5) - u16(is_paired)))
    playing = pick(is_full | has_quads, u16(2), playing)
    playing = pick(is_flush, u16(5), playing)
    pool = pick(is_flush, suit, pick(is_full, twice, held))
    spare = u16(count_bits(pool) - playing)
    rest = drop_lowest_if(spare == u16(2), drop_lowest_if(spare != NONE, u16(pool ^ made)))

    # Seven cards cannot hold a straight or a flush beside a full house or four of a kind.
    top = straight_top(pool)
    is_straight = top != NONE
    category = pick(is_straight, pick(is_flush, STRAIGHT_FLUSH, STRAIGHT), category)
    made = pick(is_straight, top, made)
    rest = pick(is_straight, NONE, rest)

    return u16(u16(made << u16(13)) | rest), u16(u16(category << u16(10)) | u16(made >> u16(3)))


@kernel
def rank_hands(masks: NDArray[np.uint64], strengths: NDArray[np.uint32]) -> None:
    """Three short loops over a block outrun one long loop, whose every step waits for the one before."""
    parted = np.empty(2 * BLOCK, np.uint32)
    suits, tallies = parted.view(u16), np.empty(5 * BLOCK, u16)
    for start in range(0, len(masks), BLOCK):
        pairs = masks[start : start + BLOCK].view(np.uint32)
        halves = strengths[start : start + BLOCK].view(u16)
        hands = len(pairs) // 2
        # A block is read in one burst, which the processor does not see coming.
        for n in range(start + AHEAD, start + AHEAD + BLOCK, 8):
            prefetch(masks, n)
            prefetch(strengths, n)
        # Parting the suits two by two takes under half the shuffles that parting all four at once does.
        for n in range(hands):
            parted[n], parted[BLOCK + n] = pairs[2 * n], pairs[2 * n + 1]
        for n in range(hands):
            minor, major = 2 * n, 2 * (BLOCK + n)
            c = suits[minor]
            d = suits[minor + 1]
            h = suits[major]
            s = suits[major + 1]
            held, twice, thrice, quads, flush = tally(c, d, h, s)
            tallies[n], tallies[BLOCK + n], tallies[2 * BLOCK + n] = held, twice, thrice
            tallies[3 * BLOCK + n], tallies[4 * BLOCK + n] = quads, flush
        for n in range(hands):
            held = tallies[n]
            twice = tallies[BLOCK + n]
            thrice = tallies[2 * BLOCK + n]
            quads = tallies[3 * BLOCK + n]
            flush = tallies[4 * BLOCK + n]
            halves[2 * n], halves[2 * n + 1] = rank_tally(held, twice, thrice, quads, flush)
