"""One range against another on a board, in time linear in their sizes.

It is the sweep of `showdown.py`, but with the two ranges' combos in separate lists, so that neither pays for
the other's size. Through the shared sweep, a tight range against a loose one takes two thirds longer.
"""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import count_bits, inlined, kernel
from games.poker.equity.kernels.shared import (
    CATEGORY_SHIFT,
    NO_CARD,
    Combos,
    Floats,
    Ints,
    Masks,
    Strengths,
    add_rank,
    card_mask,
    rank_with,
    u16,
    u32,
    u64,
)
from games.poker.equity.tally import Tally

LOSS, WIN, TIE = range(3)
Places = NDArray[np.uint32]


@inlined
def flush_suit(board: u64) -> int:
    """The suit with three or more cards on a full board, or -1."""
    found = -1
    for suit in range(4):
        if count_bits(u16(board >> u64(16 * suit))) >= 3:
            found = suit
    return found


@kernel
def patterns(board: u64, runouts: Ints) -> Ints:
    """Runouts of one pattern rank all hands alike: they have the same ranks and the same flush cards."""
    keys = np.empty(len(runouts), np.int64)
    for n in range(len(runouts)):
        whole = board | card_mask(runouts[n, 0]) | card_mask(runouts[n, 1])
        suit = flush_suit(whole)
        flush = (suit + 1) << 16 | np.int64(u16(whole >> u64(16 * suit))) if suit >= 0 else 0
        keys[n] = flush << 8 | (runouts[n, 0] >> 2) << 4 | runouts[n, 1] >> 2
    return keys


@kernel
def rank_on(board: u64, holes: NDArray[u16], strengths: Strengths) -> None:
    """`holes` has each combo's two ranks, then its ranks in each suit, then a row of nothing."""
    layers = u16(0), u16(0), u16(0), u16(0)
    for suit in range(4):
        layers = add_rank(layers, u16(board >> u64(16 * suit)))
    suit = flush_suit(board)
    suited = u16(board >> u64(16 * suit)) if suit >= 0 else u16(0)
    first = holes[0]
    second = holes[1]
    in_suit = holes[2 + suit if suit >= 0 else 6]
    for n in range(len(strengths)):
        strengths[n] = rank_with(layers, first[n], second[n], u16(suited | in_suit[n]))


@kernel
def sort_by(strengths: Strengths, order: Places, spare: Places, counts: Places) -> None:
    """A radix sort, a byte at a time."""
    counts[:] = 0
    for n in range(len(order)):
        order[n] = n
        for digit in range(4):
            counts[digit, strengths[n] >> u32(8 * digit) & u32(255)] += 1
    a = b = c = d = u32(0)
    for value in range(256):
        a, counts[0, value] = u32(a + counts[0, value]), a
        b, counts[1, value] = u32(b + counts[1, value]), b
        c, counts[2, value] = u32(c + counts[2, value]), c
        d, counts[3, value] = u32(d + counts[3, value]), d
    for digit in range(4):
        source, target = (order, spare) if digit % 2 == 0 else (spare, order)
        for n in range(len(source)):
            value = strengths[source[n]] >> u32(8 * digit) & u32(255)
            target[counts[digit, value]] = source[n]
            counts[digit, value] += 1


@kernel
def describe(members: Ints, masks: Masks, combos: Combos) -> NDArray[u16]:
    holes = np.zeros((7, len(members)), u16)
    for n in range(len(members)):
        for side in range(2):
            holes[side, n] = 1 << (combos.cards[members[n], side] >> 2)
        for suit in range(4):
            holes[2 + suit, n] = u16(masks[n] >> u64(16 * suit))
    return holes


@kernel
def sweep(weights: Floats, hero: int, board: u64, runouts: Ints, combos: Combos, tally: Tally) -> None:
    """Fill the hero's rows of the tally."""
    members = np.flatnonzero(weights[0] + weights[1])
    size, masks = len(members), combos.masks[members]
    holes = describe(members, masks, combos)
    own = weights[hero][members]
    other = weights[1 - hero][members]
    highs = combos.cards[members, 0].copy()
    lows = combos.cards[members, 1].copy()
    strengths = np.empty(size, u32)
    order = np.empty(size, u32)
    spare = np.empty(size, u32)
    counts = np.empty((4, 256), u32)
    heroes = np.empty(size + 1, u32)
    villains = np.empty(size + 1, u32)
    # Each level of strength that a hero has, as where its heroes end, and where its villains start and end.
    levels = np.empty((size + 1, 3), u32)
    by_card = np.empty(NO_CARD)
    results = np.zeros((size, 3))
    sums = np.zeros((size, 3))

    keys = patterns(board, runouts)
    last_key = -1
    level_count = 0
    hero_count = 0
    villain_count = 0
    for runout in np.argsort(keys):
        turn, river = runouts[runout]
        dealt = card_mask(turn) | card_mask(river)
        if keys[runout] != last_key:
            last_key = keys[runout]
            rank_on(board | dealt, holes, strengths)
            sort_by(strengths, order, spare, counts)
            level_count = hero_count = villain_count = level_heroes = level_villains = 0
            for place in range(size):
                n = order[place]
                heroes[hero_count], villains[villain_count] = n, n
                hero_count += own[n] > 0
                villain_count += other[n] > 0
                levels[level_count, 0], levels[level_count, 1], levels[level_count, 2] = (
                    hero_count,
                    level_villains,
                    villain_count,
                )
                ends = place + 1 == size or strengths[order[place + 1]] != strengths[n]
                level_count += ends & (hero_count > level_heroes)
                level_heroes, level_villains = (
                    (hero_count, villain_count) if ends else (level_heroes, level_villains)
                )
            levels[level_count, 0], levels[level_count, 1], levels[level_count, 2] = (
                hero_count,
                villain_count,
                villain_count,
            )

        by_card[:] = 0
        total, added, first = 0.0, u32(0), u32(0)
        for level in range(level_count + 1):
            for step in range(1, 3):  # Those below the level, then those on it.
                for place in range(added, levels[level, step]):
                    n = villains[place]
                    weight = other[n] * (masks[n] & dealt == 0)
                    total += weight
                    by_card[highs[n]] += weight
                    by_card[lows[n]] += weight
                added = levels[level, step]
                for place in range(first, levels[level, 0]):
                    n = heroes[place]
                    results[n, step] = total - by_card[highs[n]] - by_card[lows[n]]
            first = levels[level, 0]

        wins = ties = everything = 0.0
        for place in range(hero_count):
            n = heroes[place]
            weight = own[n] * (masks[n] & dealt == 0)
            # The villain's copy of this very combo was taken off twice.
            won = weight * results[n, WIN]
            unbeaten = weight * (results[n, TIE] + other[n])
            met = weight * (total - by_card[highs[n]] - by_card[lows[n]] + other[n])
            sums[n, LOSS] += met - unbeaten
            sums[n, WIN] += won
            sums[n, TIE] += unbeaten - won
            tally.categories[hero, strengths[n] >> u32(CATEGORY_SHIFT)] += met
            wins = wins + won
            ties = ties + (unbeaten - won)
            everything = everything + met
        for card in (turn, river):
            tally.cards[hero, card, LOSS] += everything - wins - ties
            tally.cards[hero, card, WIN] += wins
            tally.cards[hero, card, TIE] += ties

    for n in range(size):
        for outcome in range(3):
            tally.hands[hero, combos.hands[members[n]], outcome] += sums[n, outcome]
