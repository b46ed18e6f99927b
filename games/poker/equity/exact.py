"""The exact methods that work out their answers afresh."""

from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from games.kit.jit import kept_array
from games.poker.equity.combos import CARDS, HANDS, MASKS
from games.poker.equity.kernels import deals as kernels
from games.poker.equity.kernels.shared import Combos, Ints
from games.poker.equity.kernels.sweep import LOSS, TIE, WIN, sweep
from games.poker.equity.question import Question
from games.poker.equity.tally import OUTCOMES, Tally

COMBOS = Combos(MASKS, CARDS, HANDS.astype(np.uint16))
MOST_STEPS = 20_000_000


def list_deals(question: Question, most: int) -> tuple[Ints, bool]:
    """Up to `most` ways to deal the hands, and whether those are all."""
    members = [np.flatnonzero(weights) for weights in question.weights]
    seats = sorted(range(len(members)), key=lambda seat: len(members[seat]))
    choices = np.zeros((len(seats), len(MASKS)), np.int64)
    for row, seat in zip(choices, seats, strict=True):
        row[: len(members[seat])] = members[seat]
    deals = np.empty((most, len(seats)), np.int64)
    found, whole = kernels.list_deals(
        choices, np.array([len(members[s]) for s in seats]), MASKS, deals, MOST_STEPS
    )
    return np.ascontiguousarray(deals[:found, np.argsort(seats)]), whole


def every_deal(question: Question, deals: Ints) -> Tally:
    tally = Tally.empty(len(question.ranges))
    if question.board:
        kernels.after_the_flop(deals, question.weights, question.board_mask, question.runouts, COMBOS, tally)
    else:
        kernels.before_the_flop(
            deals, question.weights, np.uint64(question.seen), board_shapes(), COMBOS, tally
        )
    return tally


def two_ranges(question: Question, *, details: bool) -> Tally:
    """Two ranges on a board. Without `details`, one player's totals only mirror the other's."""
    tally = Tally.empty(2)
    first = int(np.count_nonzero(question.weights, axis=1).argmin())
    for hero in (first, 1 - first) if details else (first,):
        sweep(question.weights, hero, question.board_mask, question.runouts, COMBOS, tally)
    if not details:
        tally.hands[1 - first, 0, [WIN, LOSS, TIE]] = tally.hands[first].sum(axis=0)[[LOSS, WIN, TIE]]
    return tally


def by_combo(question: Question, hero: int) -> Tally:
    """One of two ranges on a board, with a row for each combo where a tally usually has the grid."""
    tally = Tally.empty(2)._replace(hands=np.zeros((2, len(MASKS), OUTCOMES)))
    each_alone = COMBOS._replace(hands=np.arange(len(MASKS), dtype=np.uint16))
    sweep(question.weights, hero, question.board_mask, question.runouts, each_alone, tally)
    return tally


def boards_won(combo: int, rival: int) -> int:
    """How many boards one combo wins against another. It is 0 if the two share a card."""
    tally = Tally.empty(2)
    if not MASKS[combo] & MASKS[rival]:
        weights = np.ones((2, len(MASKS)))
        kernels.before_the_flop(
            np.array([[combo, rival]]), weights, np.uint64(0), board_shapes(), COMBOS, tally
        )
    return int(tally.hands[0, :, WIN].sum())


@cache
def board_shapes() -> tuple[kernels.Shapes, Ints]:
    """A column for each set of five ranks, then for each way that five, four and three of them share a suit.

    Also where those end that matter to a hand with no card of the suit, one, and two.
    """
    shapes = kept_array("board-shapes", _board_shapes).copy()
    suited = np.bitwise_count(shapes[kernels.SUITED])
    return shapes, np.array(
        [kernels.PLAIN_SHAPES + np.count_nonzero(suited >= 5 - held) for held in range(3)]
    )


def _board_shapes() -> kernels.Shapes:
    boards = [Counter(ranks) for ranks in combinations_with_replacement(range(13), 5) if ranks[0] != ranks[4]]
    columns = []
    for size in (0, 5, 4, 3):
        for parent, times in enumerate(boards):
            layers = [sum(1 << rank for rank in times if times[rank] > layer) for layer in range(4)]
            for suited in combinations(times, size):
                factors = [10 * rank + 2 * times[rank] + (1 if rank in suited else 0) for rank in times]
                factors += [kernels.NO_FACTOR] * (5 - len(factors))
                columns.append([*layers, sum(1 << rank for rank in suited), parent, *factors])
    return np.ascontiguousarray(np.array(columns, np.uint16).T)
