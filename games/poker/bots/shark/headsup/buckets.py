"""Two ranges as the solver sees them. Before the river, like hands share a bucket, and each card to
come moves a bucket's hands among the next street's buckets.
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.lanes import padded
from games.poker.bots import strength
from games.poker.bots.habits import model
from games.poker.bots.shark.headsup import kernels
from games.poker.bots.shark.headsup.kernels import Hands
from games.poker.engine.hand.state import Cards
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity.combos import CARD_MASKS, CARDS, MASKS, Floats
from games.poker.solver.boards import HAND
from games.poker.solver.kernels.state import Vectors
from games.poker.solver.tree import Ints

LEVELS, SWINGS = 24, (0.35, 0.52, 0.7)
BUCKETS = LEVELS * (len(SWINGS) + 1)
LATER_LEVELS, LATER_SWINGS, LATER_BUCKETS = 16, (0.55,), 32
RIVERS = 12
"""For each turn card, in a flop's sample."""


class Grouping(NamedTuple):
    numbers: Ints
    """For each player, each combo's hand."""
    hands: Hands
    last_hopes: Floats
    """How good each of the river's buckets looks, as `model.hopes` has it. It is empty on the river."""

    def hopes(self, board: Cards, player: int, weights: Floats) -> Sequence[Floats]:
        """For each stage, how good each of the player's hands looks. `weights` is their range."""
        counts, numbers = self.hands.counts, self.numbers[player]
        totals = np.bincount(numbers, weights * model.hopes(board), counts[0])
        later = [self.last_hopes] if len(counts) > 1 else []
        if len(counts) > 2:
            later.insert(0, self.hands.moves[1, 0, player, :LATER_BUCKETS, :LATER_BUCKETS] @ later[0])
        return [totals / (np.bincount(numbers, weights, counts[0]) + 1e-30), *later]


def group(board: Cards, ranges: Floats) -> Grouping:
    if len(board) < 5:
        return _grouped(board, ranges.tobytes())
    river = strength.runouts(board)
    order = river.orders[0]
    numbers = np.zeros((2, len(MASKS)), np.int64)
    numbers[:, order] = np.arange(len(order))
    hands = holdings(ranges[:, order], CARDS[order], river.starts[0], river.ends[0])
    return Grouping(numbers, hands, last_hopes=np.empty(0))


def holdings(
    weights: Floats, cards: NDArray[np.uint8], starts: NDArray[np.uint16], ends: NDArray[np.uint16]
) -> Hands:
    """Real hands, weakest first, with where each one's equals start and end."""
    laid_out = np.zeros(len(cards), HAND)
    laid_out["high"], laid_out["low"] = cards.T
    laid_out["same"], laid_out["weaker"] = np.arange(len(cards)), starts
    laid_out["end"] = laid_out["no_stronger"] = ends
    shares = np.zeros((2, padded(len(cards))), np.float32)
    shares[:, : len(cards)] = weights / weights.sum(axis=1, keepdims=True)
    none = np.empty((0,) * 5, np.float32)
    return Hands(
        weights=shares, counts=np.array([shares.shape[1]]), edges=none, moves=none, holdings=laid_out
    )


@lru_cache(maxsize=4)
def _grouped(board: Cards, packed: bytes) -> Grouping:
    ranges = np.frombuffer(packed).reshape(2, -1)
    ranges = ranges / ranges.sum(axis=1, keepdims=True)
    runouts = _flop_sample(board) if len(board) == 3 else strength.runouts(board)
    alive = runouts.boards[:, None] & MASKS == 0
    shares = [runouts.shares(ranges[1 - player]) for player in range(2)]
    now = np.array([first_buckets(*mean_and_swing(shares[p], alive), ranges[p]) for p in range(2)])
    # Later buckets go by one scale for both players, so that on the river the higher one wins.
    standings = (shares[0] + shares[1]) / np.float32(2)
    later = [_level(standings, LATER_BUCKETS)]
    if len(board) == 3:
        by_turn = -1, RIVERS, len(MASKS)
        mean, swing = mean_and_swing(standings.reshape(by_turn), alive.reshape(by_turn))
        turns = 2 * _level(mean, LATER_LEVELS) + (swing >= LATER_SWINGS[0])
        later.insert(0, np.repeat(turns, RIVERS, axis=0))

    moved = np.zeros((len(later), 2, BUCKETS, BUCKETS), np.float32)
    kernels.add_moves(runouts.orders, now, np.array(later), ranges.astype(np.float32), moved)
    moved /= moved.sum(axis=-1, keepdims=True) + 1e-30
    moves = np.ascontiguousarray(np.stack([moved, moved.swapaxes(-1, -2)], axis=1))

    edges = np.zeros((len(later) + 1, 2, BUCKETS, BUCKETS), np.float32)
    edges[-1, 0] = np.sign(np.arange(BUCKETS)[:, None] - np.arange(BUCKETS))
    for stage in reversed(range(len(later))):
        edges[stage, 0] = moves[stage, 0, 0] @ edges[stage + 1, 0] @ moves[stage, 1, 1]
    exact = edges_between(runouts, now, ranges)
    edges[0] = exact, exact - edges[0, 0]

    hands = Hands(
        weights=np.array([np.bincount(now[p], ranges[p], BUCKETS) for p in range(2)], np.float32),
        counts=np.array([BUCKETS, *[LATER_BUCKETS] * len(later)]),
        edges=np.ascontiguousarray(np.stack([edges.swapaxes(-1, -2), -edges], axis=2)),
        moves=moves,
        holdings=np.empty(0, HAND),
    )
    return Grouping(now, hands, _river_hopes(runouts, later[-1]))


def edges_between(runouts: strength.Runouts, buckets: Ints, ranges: Floats) -> Vectors:
    """The chance that each of the first player's buckets beats each of the second's, less that it loses."""
    edges = np.zeros((BUCKETS, BUCKETS), np.float32)
    first, second = kernels.add_edges(runouts.orders, runouts.ends, buckets, ranges.astype(np.float32), edges)
    edges /= first.T @ second + 1e-30
    return edges


def _river_hopes(runouts: strength.Runouts, buckets: NDArray[np.uint8]) -> Floats:
    some = slice(None, None, max(len(buckets) // 20, 1) | 1)
    orders = runouts.orders[some]
    hopes = (runouts.starts[some] + runouts.ends[some]).ravel() / (2 * orders.shape[1])
    found = np.take_along_axis(buckets[some], orders, axis=1).ravel()
    counts = np.bincount(found, minlength=LATER_BUCKETS)
    filled = np.flatnonzero(counts)
    return np.interp(np.arange(LATER_BUCKETS), filled, np.bincount(found, hopes)[filled] / counts[filled])


def _flop_sample(board: Cards) -> strength.Runouts:
    """Every other turn card, each with every fourth river, so that suits and ranks come evenly."""
    dealt = np.uint64(mask_of(board))
    left = np.sort(CARD_MASKS[CARD_MASKS & dealt == 0])
    boards = [left[n] | np.delete(left, n)[n // 2 % 4 :: 4] for n in range(0, len(left), 2)]
    return strength.Runouts(dealt | np.concatenate(boards))


def first_buckets(mean: Vectors, swing: Vectors, weights: Floats) -> Ints:
    order = np.argsort(mean, kind="stable")
    standing = (np.cumsum(weights[order]) / weights.sum())[np.searchsorted(mean[order], mean)]
    buckets: Ints = (len(SWINGS) + 1) * _level((standing + mean) / 2, LEVELS) + np.digitize(swing, SWINGS)
    return buckets


def mean_and_swing(shares: Vectors, alive: NDArray[np.bool_]) -> tuple[Vectors, Vectors]:
    """Equity, and how much the cards to come can change it, which tells a draw from a made hand."""
    times = np.maximum(alive.sum(axis=-2, dtype=np.float32), 1)
    mean = shares.sum(axis=-2) / times
    spread = np.maximum(np.einsum("...bc,...bc->...c", shares, shares) / times - mean**2, 0)
    return mean, np.sqrt(spread / (mean * (1 - mean) + 1e-3))


def _level(shares: Vectors, levels: int) -> NDArray[np.uint8]:
    """Levels are finer near the top, where stacks are won and lost."""
    height = 1 - np.sqrt(np.maximum(1 - shares, 1e-6))
    return (levels * height).astype(np.uint8)
