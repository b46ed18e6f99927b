"""The best hand that two hole cards make with any board, worked out once.

Without a flush that depends only on ranks, and with one only on the ranks in its suit. So a hand's strength
is the greatest of six look-ups, or a few more, in place of ranking sixty sets of five cards.
"""

from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np

from games.kit.cards import DECK
from games.poker.engine.ranking.masks import evaluate_many
from games.poker.equity.kernels.omaha import Tables
from games.poker.equity.kernels.shared import Ints, Strengths

RANKS = range(13)
PAIRS = np.array(list(combinations_with_replacement(RANKS, 2)))
"""The ranks that two hole cards can have."""


@cache
def tables() -> Tables:
    numbers = np.empty((len(RANKS), len(RANKS)), np.uint8)
    numbers[PAIRS[:, 0], PAIRS[:, 1]] = numbers[PAIRS[:, 1], PAIRS[:, 0]] = np.arange(len(PAIRS))
    ranks = np.arange(len(DECK)) // 4
    after, plain = _without_a_flush()
    return Tables(numbers[np.ix_(ranks, ranks)], after.astype(np.uint16), plain, _flushes())


def _without_a_flush() -> tuple[Ints, Strengths]:
    # Whole boards come first, in the order of `exact.board_shapes`, and the empty board comes last.
    boards = [
        ranks
        for size in range(5, -1, -1)
        for ranks in combinations_with_replacement(RANKS, size)
        if size < 5 or ranks[0] != ranks[4]
    ]
    numbers = {ranks: number for number, ranks in enumerate(boards)}
    after = np.full((len(boards), len(RANKS)), numbers[()])  # Where no such card can come.
    for ranks, number in numbers.items():
        if len(ranks) < 5:
            after[number] = [numbers.get(tuple(sorted((*ranks, rank))), numbers[()]) for rank in RANKS]

    sizes = np.array([len(ranks) for ranks in boards])
    flops = np.array([ranks for ranks in boards if len(ranks) == 3])
    best = np.zeros((len(boards), len(PAIRS)), np.uint32)
    # Equal ranks lie side by side, so these suits make five different cards and no flush.
    best[sizes == 3] = _with_each_pair(flops, suits=[0, 1, 2, 3, 0])
    return after, _extended(best, sizes, after)


def _flushes() -> Strengths:
    boards = np.arange(1 << len(RANKS))
    flops = np.array(list(combinations(RANKS, 3)))
    best = np.zeros((len(boards), len(PAIRS)), np.uint32)
    best[(1 << flops).sum(axis=1)] = _with_each_pair(flops, suits=[0] * 5)
    return _extended(best, np.bitwise_count(boards), after=boards[:, None] | 1 << np.array(RANKS))


def _with_each_pair(flops: Ints, suits: list[int]) -> Strengths:
    """By flop and pair. Five cards that no deck holds get a meaningless strength, which nobody looks up."""
    ranks = np.empty((len(flops), len(PAIRS), 5), np.int64)
    ranks[..., :3], ranks[..., 3:] = flops[:, None], PAIRS
    bits = 1 << (np.sort(ranks) + 16 * np.array(suits))
    return evaluate_many(np.bitwise_or.reduce(bits, axis=-1).astype(np.uint64))


def _extended(best: Strengths, sizes: np.ndarray, after: Ints) -> Strengths:
    """From flops to whole boards: a board is as good as the best that it is without one of its cards."""
    for size in (3, 4):
        smaller = np.flatnonzero(sizes == size)
        for larger in after[smaller].T:
            best[larger] = np.maximum(best[larger], best[smaller])
    return np.ascontiguousarray(best.T)
