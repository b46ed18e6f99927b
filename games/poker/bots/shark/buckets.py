"""Two ranges as the solver sees them. Before the river, like hands share a bucket, and each card to
come moves a bucket's hands among the next street's buckets.
"""

from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.poker.bots import strength
from games.poker.bots.shark import kernels
from games.poker.bots.shark.kernels import Hands, Ints, Vectors
from games.poker.engine.hand.state import Cards
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity.combos import CARD_MASKS, CARDS, MASKS, Floats

LEVELS, SWINGS = 24, (0.35, 0.52, 0.7)
BUCKETS = LEVELS * (len(SWINGS) + 1)
LATER_LEVELS, LATER_SWINGS, LATER_BUCKETS = 16, (0.55,), 32
RIVERS = 12
"""For each turn card, in a flop's sample."""


def hands_of(board: Cards, ranges: Floats) -> tuple[Ints, Hands]:
    """For each player, each combo's hand; and the hands."""
    if len(board) < 5:
        return _grouped(board, ranges.tobytes())
    order = strength.runouts(board).orders[0]
    ends = strength.runouts(board).ends[0]
    numbers = np.zeros((2, len(MASKS)), np.int64)
    numbers[:, order] = np.arange(len(order))
    return numbers, holdings(ranges[:, order], CARDS[order], ends)


def holdings(weights: Floats, cards: NDArray[np.uint8], ends: NDArray[np.uint16]) -> Hands:
    none = np.empty((0,) * 5, np.float32)
    counts = np.array([len(cards)], np.uint64)
    return Hands(
        weights=np.ascontiguousarray(weights, np.float32),
        counts=counts,
        edges=none,
        moves=none,
        cards=cards,
        ends=ends,
    )


@lru_cache(maxsize=4)
def _grouped(board: Cards, packed: bytes) -> tuple[Ints, Hands]:
    ranges = np.frombuffer(packed).reshape(2, -1)
    runouts = _flop_sample(board) if len(board) == 3 else strength.runouts(board)
    alive = runouts.boards[:, None] & MASKS == 0
    weights = alive * ranges[:, None].astype(np.float32)
    # Later buckets go by one scale for both players, so that on the river the higher one wins.
    standings = runouts.shares((ranges / ranges.sum(axis=1, keepdims=True)).sum(axis=0))
    now = np.array([_first_buckets(runouts.shares(ranges[1 - p]), alive, ranges[p]) for p in range(2)])
    later = [_level(standings, LATER_BUCKETS)]
    if len(board) == 3:
        by_turn = -1, RIVERS, len(MASKS)
        mean, swing = _mean_and_swing(standings.reshape(by_turn), alive.reshape(by_turn))
        turns = 2 * _level(mean, LATER_LEVELS) + np.digitize(swing, LATER_SWINGS)
        later.insert(0, np.repeat(turns, RIVERS, axis=0))

    moves = np.zeros((len(later), 2, 2, BUCKETS, BUCKETS), np.float32)
    for player in range(2):
        for stage, (before, after) in enumerate(pairwise([now[player], *later])):
            moved = np.bincount((before * BUCKETS + after).ravel(), weights[player].ravel(), BUCKETS**2)
            moved = moved.reshape(BUCKETS, BUCKETS)
            moves[stage, 0, player] = moved / (moved.sum(axis=1, keepdims=True) + 1e-30)
    moves[:, 1] = moves[:, 0].swapaxes(-1, -2)

    edges = np.zeros((len(later) + 1, 2, BUCKETS, BUCKETS), np.float32)
    edges[-1, 0] = np.sign(np.arange(BUCKETS)[:, None] - np.arange(BUCKETS))
    for stage in reversed(range(len(later))):
        edges[stage, 0] = moves[stage, 0, 0] @ edges[stage + 1, 0] @ moves[stage, 1, 1]
    exact = np.zeros((BUCKETS, BUCKETS), np.float32)
    kernels.add_edges(runouts.orders, runouts.ends, now, ranges.astype(np.float32), exact)
    first, second = (weights[p] @ np.eye(BUCKETS, dtype=np.float32)[now[p]] for p in range(2))
    exact /= first.T @ second + 1e-30
    edges[0] = exact, exact - edges[0, 0]

    return now, Hands(
        weights=np.array([np.bincount(now[p], ranges[p], BUCKETS) for p in range(2)], np.float32),
        counts=np.array([BUCKETS, *[LATER_BUCKETS] * len(later)], np.uint64),
        edges=np.ascontiguousarray(np.stack([edges.swapaxes(-1, -2), -edges], axis=2)),
        moves=moves,
        cards=np.empty((0, 2), np.uint8),
        ends=np.empty(0, np.uint16),
    )


def _flop_sample(board: Cards) -> strength.Runouts:
    """Every other turn card, each with every fourth river, so that suits and ranks come evenly."""
    dealt = np.uint64(mask_of(board))
    left = np.sort(CARD_MASKS[CARD_MASKS & dealt == 0])
    boards = [left[n] | np.delete(left, n)[n // 2 % 4 :: 4] for n in range(0, len(left), 2)]
    return strength.Runouts(dealt | np.concatenate(boards))


def _first_buckets(shares: Vectors, alive: NDArray[np.bool_], weights: Floats) -> Ints:
    mean, swing = _mean_and_swing(shares, alive)
    order = np.argsort(mean, kind="stable")
    standing = (np.cumsum(weights[order]) / weights.sum())[np.searchsorted(mean[order], mean)]
    buckets: Ints = (len(SWINGS) + 1) * _level((standing + mean) / 2, LEVELS) + np.digitize(swing, SWINGS)
    return buckets


def _mean_and_swing(shares: Vectors, alive: NDArray[np.bool_]) -> tuple[Vectors, Vectors]:
    """Equity, and how much the cards to come can change it, which tells a draw from a made hand."""
    times = np.maximum(alive.sum(axis=-2, dtype=np.float32), 1)
    mean = shares.sum(axis=-2) / times
    spread = np.maximum((shares**2).sum(axis=-2) / times - mean**2, 0)
    return mean, np.sqrt(spread / (mean * (1 - mean) + 1e-3))


def _level(shares: Vectors, levels: int) -> Ints:
    """Levels are finer near the top, where stacks are won and lost."""
    height = 1 - (np.maximum(1 - shares, 0)) ** 0.5
    return np.minimum((levels * height).astype(np.int64), levels - 1)
