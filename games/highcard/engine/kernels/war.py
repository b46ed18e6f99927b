"""Games in which everybody plays the top card, in constant memory. The plain twin is `game.CardGame`.

A table is one flat array, so that it is cheap to copy and to compare:
the pot's size, who tied last, then for each seat its top, its number of cards and its points,
then the pot, who laid each card of it, and each hand as a ring.
"""

from typing import NamedTuple

import numpy as np

from games.highcard.engine.kernels.twister import WORDS, Ints, blank_state, seed_state, shuffle
from games.kit.jit import inlined, kernel

POT_SIZE, TIED, TOPS, COUNTS, POINTS, POT = 0, 1, 2, 28, 54, 80
LAID, WINNER_FIRST, SHUFFLED = range(3)
WIN, TIE, CYCLE, CAPPED = range(4)
KIND, WINNER, ROUNDS, PERIOD, SCORES = range(5)


class Plan(NamedTuple):
    players: int
    dealt: int
    ring: int
    """A power of two that holds the whole deck."""
    shuffle: bool
    war: bool
    face_down: int
    split: bool
    to_hand: bool
    pickup: int
    sign: int
    by_value: bool
    first_empty: bool
    max_rounds: int


@inlined
def slot(plan: Plan, seat: int, place: int) -> int:
    return POT + (2 + seat) * plan.ring + (place & (plan.ring - 1))


@inlined
def lay(table: Ints, plan: Plan, seat: int) -> int:
    card: int = table[slot(plan, seat, table[TOPS + seat])]
    table[TOPS + seat] += 1
    table[COUNTS + seat] -= 1
    size = table[POT_SIZE]
    table[POT + size], table[POT + plan.ring + size], table[POT_SIZE] = card, seat, size + 1
    return card


@inlined
def add_to_hand(table: Ints, plan: Plan, seat: int, card: int) -> None:
    table[slot(plan, seat, table[TOPS + seat] + table[COUNTS + seat])] = card
    table[COUNTS + seat] += 1


@inlined
def give(table: Ints, plan: Plan, seat: int, card: int) -> None:
    if plan.to_hand:
        add_to_hand(table, plan, seat, card)
    else:
        table[POINTS + seat] += card if plan.by_value else 1


@inlined
def holding(table: Ints, plan: Plan) -> int:
    """The seats that have cards, a bit each."""
    seats = 0
    for seat in range(plan.players):
        seats |= (table[COUNTS + seat] > 0) << seat
    return seats


@inlined
def several(seats: int) -> bool:
    return seats & (seats - 1) != 0


@inlined
def is_over(table: Ints, plan: Plan) -> bool:
    seats = holding(table, plan)
    return seats != (1 << plan.players) - 1 if plan.first_empty else not several(seats)


@inlined
def same(one: Ints, other: Ints, plan: Plan) -> bool:
    equal = True
    for seat in range(plan.players):
        equal &= one[COUNTS + seat] == other[COUNTS + seat]
    seat = place = 0
    while equal and seat < plan.players:
        if place < one[COUNTS + seat]:
            mine, theirs = one[TOPS + seat] + place, other[TOPS + seat] + place
            equal = one[slot(plan, seat, mine)] == other[slot(plan, seat, theirs)]
            place += 1
        else:
            seat, place = seat + 1, 0
    for at in range(POT, POT + one[POT_SIZE] * equal):
        equal &= one[at] == other[at]
        equal &= plan.pickup != WINNER_FIRST or one[at + plan.ring] == other[at + plan.ring]
    return equal


@inlined
def play_round(table: Ints, plan: Plan, chance: Ints) -> None:
    seats = holding(table, plan)
    while True:
        best, tied = -(1 << 62), 0
        for seat in range(plan.players):
            if seats >> seat & 1:
                card = plan.sign * lay(table, plan, seat)
                tied = tied * (card <= best) | (card >= best) << seat
                best = max(best, card)
        seats = tied & holding(table, plan) if plan.war and several(tied) else tied
        if not (plan.war and several(seats)):
            break
        for _ in range(plan.face_down):
            for seat in range(plan.players):
                if seats >> seat & 1 and table[COUNTS + seat] > 1:
                    lay(table, plan, seat)

    table[TIED] = tied
    if seats and not several(seats):
        winner = 0
        for seat in range(plan.players):
            winner += seat * (seats >> seat & 1)
        if plan.pickup == SHUFFLED:
            shuffle(table, POT, table[POT_SIZE], chance)
        for own in range(1 + (plan.pickup == WINNER_FIRST)):
            for at in range(POT, POT + table[POT_SIZE]):
                if plan.pickup != WINNER_FIRST or (table[at + plan.ring] != winner) == own:
                    give(table, plan, winner, table[at])
        table[POT_SIZE] = 0


@kernel
def play_on(table: Ints, mark: Ints, plan: Plan, chance: Ints, rounds: int, watch: bool) -> tuple[int, int]:
    """Play up to `rounds`, until the end or, if watching, until the table stands like the mark."""
    for played in range(1, rounds + 1):
        play_round(table, plan, chance)
        if is_over(table, plan):
            return played, WIN
        if watch and same(table, mark, plan):
            return played, CYCLE
    return rounds, CAPPED


@kernel
def copy(source: Ints, target: Ints) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@kernel
def play_out(table: Ints, start: Ints, mark: Ints, plan: Plan, chance: Ints) -> tuple[int, int, int]:
    """The kind, rounds and period of the game from `start`, leaving its last position in `table`.

    Brent's method finds a period with one remembered position, moved up at every power of two.
    """
    watch = plan.to_hand and plan.pickup != SHUFFLED
    # Numba would compile `play_on` again for each literal.
    blind, one = bool(np.False_), int(np.int64(1))
    copy(start, table)
    rounds, kind, period = 0, WIN if is_over(table, plan) else CAPPED, 0
    while kind == CAPPED and rounds < plan.max_rounds:
        copy(table, mark)
        period, kind = play_on(table, mark, plan, chance, min(rounds + 64, plan.max_rounds - rounds), watch)
        rounds += period
    if kind == WIN or not watch:
        return kind, rounds, 0

    if kind == CAPPED:
        # If a position has repeated by now, this one lies on the cycle and will come again.
        copy(table, mark)
        period, kind = play_on(mark, table, plan, chance, plan.max_rounds, watch)
        if kind != CYCLE:
            return CAPPED, rounds, 0

    # Two tables, a period apart, first meet where the cycle begins.
    copy(start, table)
    copy(start, mark)
    rounds = play_on(table, mark, plan, chance, period, blind)[0]
    while not same(table, mark, plan):
        if rounds == plan.max_rounds:
            return CAPPED, rounds, 0
        play_on(mark, table, plan, chance, one, blind)
        rounds += play_on(table, mark, plan, chance, one, blind)[0]
    return CYCLE, rounds, period


@kernel
def count_points(table: Ints, plan: Plan, scores: Ints) -> None:
    if plan.split and table[POT_SIZE]:
        tied = [seat for seat in range(plan.players) if table[TIED] >> seat & 1]
        for at in range(table[POT_SIZE] // len(tied) * len(tied)):
            give(table, plan, tied[at % len(tied)], table[POT + at])
    for seat in range(plan.players):
        scores[seat] = table[POINTS + seat]
        for place in range(table[COUNTS + seat] * plan.to_hand):
            scores[seat] += table[slot(plan, seat, table[TOPS + seat] + place)] if plan.by_value else 1


@kernel
def play_games(deck: Ints, plan: Plan, key: Ints, results: Ints) -> None:
    """Fill a row of `results` for each game. The first word of the seed's key goes up by one each game."""
    size = POT + (2 + plan.players) * plan.ring
    table, start, mark = np.zeros(size, np.int64), np.zeros(size, np.int64), np.zeros(size, np.int64)
    cards, blank, chance = deck.copy(), blank_state(), np.zeros(WORDS + 1, np.int64)
    for result in results:
        seed_state(chance, blank, key)
        key[0] += 1
        copy(deck, cards)
        if plan.shuffle:
            shuffle(cards, 0, len(cards), chance)
        start[:POT] = 0
        for place in range(plan.dealt):
            add_to_hand(start, plan, place % plan.players, cards[place])

        kind, result[ROUNDS], result[PERIOD] = play_out(table, start, mark, plan, chance)
        count_points(table, plan, result[SCORES:])
        leader, shared = 0, False
        for seat in range(1, plan.players):
            if result[SCORES + seat] >= result[SCORES + leader]:
                leader, shared = seat, result[SCORES + seat] == result[SCORES + leader]
        result[KIND] = TIE if kind == WIN and shared else kind
        result[WINNER] = leader if result[KIND] == WIN else -1
