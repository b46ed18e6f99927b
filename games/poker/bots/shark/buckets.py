"""The flop and the turn for the solver: like hands are grouped, and later streets are a model."""

import numpy as np

from games.poker.bots import strength
from games.poker.bots.policy import above
from games.poker.bots.shark import kernels
from games.poker.bots.shark.kernels import Ints, Vectors
from games.poker.engine.play import Cards
from games.poker.equity.combos import MASKS, Floats

LEVELS, KINDS = 24, 4
BUCKETS = LEVELS * KINDS
STEALS = 0.35
"""How often, later on, a hopeless hand takes the pot from a middling one."""


def abstract(board: Cards, ranges: Floats) -> tuple[Ints, Vectors, Vectors]:
    """For two ranges: each combo's bucket, each bucket's weight, and the matrices of `kernels.Game`."""
    runouts = strength.runouts(board)
    alive = runouts.boards[:, None] & MASKS == 0
    shares = [runouts.shares(ranges[1 - player]) for player in range(2)]
    buckets = np.array([_group(shares[player], alive, ranges[player]) for player in range(2)])
    weights = [(alive * ranges[player]).astype(np.float32) for player in range(2)]

    # Later, a strong winner is paid by a loser good enough to call, and a weak one is sometimes bluffed.
    wins = np.zeros((2, 3, BUCKETS, BUCKETS), np.float32)
    for player, other in ((0, 1), (1, 0)):
        bets, calls = above(shares[player], 0.76, 0.14), above(shares[other], 0.5, 0.25)
        winners = weights[player][:, None] * np.stack([np.ones_like(bets), bets, 1 - bets], axis=1)
        losers = weights[other][:, None] * np.stack([np.ones_like(calls), calls, 1 - calls], axis=1)
        kernels.add_wins(
            runouts.orders, runouts.ends, buckets[[player, other]], winners, losers, wins[player]
        )

    present = [weights[player] @ np.eye(BUCKETS, dtype=np.float32)[buckets[player]] for player in range(2)]
    net = (wins[0] - wins[1].transpose(0, 2, 1)) / (present[0].T @ present[1] + 1e-30)
    first = np.array([np.ones_like(net[0]), net[0], net[1] - STEALS * net[2]])
    matrices = np.array([first.transpose(0, 2, 1), first * np.array([1, -1, -1])[:, None, None]], np.float32)
    totals = np.array(
        [np.bincount(buckets[player], ranges[player], BUCKETS) for player in range(2)], np.float32
    )
    return buckets, totals, np.ascontiguousarray(matrices)


def _group(shares: Vectors, alive: np.ndarray, weights: Floats) -> Ints:
    """By equity, and by how much the cards to come can change it, which tells a draw from a made hand."""
    times = np.maximum(alive.sum(axis=0), 1)
    mean = shares.sum(axis=0) / times
    swing = np.sqrt(np.maximum((shares**2).sum(axis=0) / times - mean**2, 0) / (mean * (1 - mean) + 1e-3))
    order = np.argsort(mean, kind="stable")
    standing = (np.cumsum(weights[order]) / weights.sum())[np.searchsorted(mean[order], mean)]
    level = np.minimum((LEVELS * (standing + mean) / 2).astype(np.int64), LEVELS - 1)
    buckets: Ints = KINDS * level + np.digitize(swing, [0.35, 0.52, 0.7])
    return buckets
