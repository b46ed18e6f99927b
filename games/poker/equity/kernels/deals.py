"""Exact equity by going through every deal of the hands, and every board for each."""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import count_bits, inlined, kernel
from games.poker.engine.ranking.kernels.ranking import rank_hands
from games.poker.equity.kernels.shared import (
    CATEGORY_SHIFT,
    Bytes,
    Combos,
    Floats,
    Ints,
    Masks,
    Strengths,
    card_mask,
    judge_all,
    rank_with,
    u16,
    u32,
    u64,
)
from games.poker.equity.tally import Tally

Shapes = NDArray[np.uint16]
Ways = NDArray[np.uint16]
# The columns of `boards.shapes()`.
SUITED, PARENT, FACTORS = 4, 5, 6
PLAIN_SHAPES = 6175
NO_FACTOR = 130
CHOOSE = np.array([[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1, 2, 1, 0, 0], [1, 3, 3, 1, 0], [1, 4, 6, 4, 1]])


@kernel
def list_deals(choices: Ints, sizes: Ints, masks: Masks, deals: Ints, most_steps: int) -> tuple[int, bool]:
    """Fill rows with a combo for each player, no two sharing a card. Gives how many, and if that is all."""
    players = len(sizes)
    tried = np.zeros(players, np.int64)
    used = np.zeros(players + 1, u64)
    found = seat = 0
    for _ in range(most_steps):
        if tried[seat] == sizes[seat]:
            if seat == 0:
                return found, True
            tried[seat] = 0
            seat -= 1
            continue
        mask = masks[choices[seat, tried[seat]]]
        tried[seat] += 1
        if mask & used[seat]:
            continue
        if seat + 1 < players:
            used[seat + 1] = used[seat] | mask
            seat += 1
        elif found == len(deals):
            break
        else:
            for each in range(players):
                deals[found, each] = choices[each, tried[each] - 1]
            found += 1
    return found, False


@inlined
def weight_of(deal: Ints, weights: Floats) -> float:
    weight = 1.0
    for seat in range(len(deal)):
        weight *= weights[seat, deal[seat]]
    return weight


@kernel
def after_the_flop(
    deals: Ints, weights: Floats, board: u64, runouts: Ints, combos: Combos, tally: Tally
) -> None:
    players, size = len(weights), len(runouts)
    boards = np.array([board | card_mask(runouts[n, 0]) | card_mask(runouts[n, 1]) for n in range(size)])
    alive = np.empty(size, np.int64)
    masks = np.empty(size, u64)
    best = np.empty(size, u32)
    strengths = np.empty((players, size), u32)
    outcomes = np.empty((players + 1, size), np.uint8)
    for deal in deals:
        weight, used, count = weight_of(deal, weights), u64(0), 0
        for combo in deal:
            used |= combos.masks[combo]
        for n in range(size):
            alive[count] = n
            count += boards[n] & used == 0
        for seat in range(players):
            for n in range(count):
                masks[n] = boards[alive[n]] | combos.masks[deal[seat]]
            rank_hands(masks[:count], strengths[seat])
        judge_all(strengths, count, best, outcomes)
        for seat in range(players):
            hand = combos.hands[deal[seat]]
            for n in range(count):
                outcome = outcomes[seat, n]
                tally.hands[seat, hand, outcome] += weight
                tally.categories[seat, strengths[seat, n] >> CATEGORY_SHIFT] += weight
                tally.cards[seat, runouts[alive[n], 0], outcome] += weight
                tally.cards[seat, runouts[alive[n], 1], outcome] += weight


@kernel
def count_boards(shapes: Shapes, first: int, last: int, used: u64, suit: int, ways: Ways) -> None:
    """How many boards have each shape, when its suited cards are this suit's (-1 for any suits at all)."""
    factors = np.ones(NO_FACTOR + 1, u16)
    for rank in range(13):
        left = 4 - np.int64(count_bits(used >> u64(rank) & u64(0x0001000100010001)))
        in_suit = np.int64(suit >= 0 and not used >> u64(16 * max(suit, 0) + rank) & u64(1))
        for times in range(1, 5):
            factors[10 * rank + 2 * times] = CHOOSE[left - in_suit, times]
            factors[10 * rank + 2 * times + 1] = CHOOSE[left - in_suit, times - 1] * in_suit
    rows, found = shapes[FACTORS:], ways[first:last]
    a = rows[0][first:]
    b = rows[1][first:]
    c = rows[2][first:]
    d = rows[3][first:]
    e = rows[4][first:]
    for n in range(len(found)):
        found[n] = factors[a[n]] * factors[b[n]] * factors[c[n]] * factors[d[n]] * factors[e[n]]


@kernel
def rank_shapes(
    boards: Shapes, count: int, first: u16, second: u16, suited: u16, strengths: Strengths
) -> None:
    held = boards[0]
    twice = boards[1]
    thrice = boards[2]
    quads = boards[3]
    flush = boards[SUITED]
    for n in range(count):
        strengths[n] = rank_with(
            (held[n], twice[n], thrice[n], quads[n]), first, second, u16(flush[n] | suited)
        )


@kernel
def count_outcomes(outcomes: Bytes, strengths: Strengths, ways: Ways, both: Ints) -> None:
    """By category and outcome, in four sets, so that one addition need not wait for the last."""
    for n in range(len(ways)):
        both[u64(n & 3), strengths[n] >> u32(CATEGORY_SHIFT), outcomes[n]] += ways[n]


@kernel
def before_the_flop(
    deals: Ints, weights: Floats, dead: u64, table: tuple[Shapes, Ints], combos: Combos, tally: Tally
) -> None:
    """Boards go by their ranks, and by their suits only where somebody can make a flush."""
    shapes, ends = table
    players, size = len(weights), shapes.shape[1]
    ways = np.empty(size, u16)
    kept_ways = np.empty(size, u16)
    best = np.empty(size, u32)
    boards = np.empty((SUITED + 1, size), u16)
    kept = np.empty(size, u16)
    strengths = np.empty((players, size), u32)
    outcomes = np.empty((players + 1, size), np.uint8)
    for deal in deals:
        weight, used = weight_of(deal, weights), dead
        for combo in deal:
            used |= combos.masks[combo]
        both = np.zeros((players, 4, 9, tally.hands.shape[2]), np.int64)
        count_boards(shapes, 0, PLAIN_SHAPES, used, -1, ways)

        for suit in range(3, -2, -1):  # Last of all, the boards that are left with no flush.
            first, last = 0, PLAIN_SHAPES
            held = [u16(combos.masks[combo] >> u64(16 * max(suit, 0))) * u16(suit >= 0) for combo in deal]
            if suit >= 0:
                first = PLAIN_SHAPES
                last = ends[max([count_bits(u16(ranks)) for ranks in held])]
                count_boards(shapes, first, last, used, suit, ways)
            count = 0
            for n in range(first, last):
                kept[u64(count)], kept_ways[u64(count)] = n, ways[u64(n)]
                count += ways[u64(n)] > 0
            for column in range(SUITED + 1):
                source, target = shapes[column], boards[column]
                for n in range(count):
                    target[n] = source[kept[n]]
            for n in range(count * (suit >= 0)):
                ways[shapes[PARENT, kept[n]]] -= kept_ways[n]

            for seat in range(players):
                one, other = combos.cards[deal[seat]]
                rank_shapes(
                    boards,
                    count,
                    u16(1 << (one >> 2)),
                    u16(1 << (other >> 2)),
                    u16(held[seat]),
                    strengths[seat],
                )
            judge_all(strengths, count, best, outcomes)
            for seat in range(players):
                count_outcomes(outcomes[seat], strengths[seat], kept_ways[:count], both[seat])

        for seat, part, category, outcome in np.ndindex(both.shape):
            tally.hands[seat, combos.hands[deal[seat]], outcome] += (
                weight * both[seat, part, category, outcome]
            )
            tally.categories[seat, category] += weight * both[seat, part, category, outcome]
