"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019) for two players, on all
hands at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import kernel

f32 = np.float32
Vectors = NDArray[np.float32]
Ints = NDArray[np.int64]

TREMBLE = 0.0005
"""Every action is taken now and then, so that the answer to a move that the solver never makes is
still sound.
"""


class Game(NamedTuple):
    """At a leaf, a hand gets `stakes[leaf, player]` times: the opponents met, its showdown edge,
    and its later edge.
    """

    actors: Ints
    firsts: Ints
    stakes: Vectors
    weights: Vectors
    """By player and hand."""
    matrices: Vectors
    """By player, those three things, the opponent's hand and the player's. It is empty on the river."""
    cards: NDArray[np.uint8]
    """On the river, each hand's two cards. The hands are in order of strength."""
    ends: NDArray[np.uint16]
    """On the river, where each hand's equals end."""


@kernel
def leaf_by_matrices(matrices: Vectors, stakes: Vectors, theirs: Vectors, value: Vectors) -> None:
    value[:] = 0
    for part in range(3):
        for other in range(len(theirs) if stakes[part] else 0):
            row, weight = matrices[part, other], stakes[part] * theirs[other]
            for hand in range(len(value)):
                value[hand] += weight * row[hand]


@kernel
def leaf_by_sweep(
    cards: NDArray[np.uint8], ends: NDArray[np.uint16], stakes: Vectors, theirs: Vectors, value: Vectors
) -> None:
    """Wins less losses is the weight below, plus the weight up to and including its equals, less
    all the weight.
    """
    by_card, total, start = np.zeros(52), 0.0, np.uint16(0)
    while start < len(value):
        end = ends[start] if stakes[1] else np.uint16(len(value))
        for hand in range(start, end):
            value[hand] = total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]] if stakes[1] else 0
        for hand in range(start, end):
            total += theirs[hand]
            by_card[cards[hand, 0]] += theirs[hand]
            by_card[cards[hand, 1]] += theirs[hand]
        for hand in range(start, end if stakes[1] else start):
            value[hand] += total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]] + theirs[hand]
        start = end
    for hand in range(len(value)):
        met = total - by_card[cards[hand, 0]] - by_card[cards[hand, 1]] + theirs[hand]
        value[hand] = stakes[0] * met + stakes[1] * (value[hand] - met)


@kernel
def normalise(game: Game, player: int, amounts: Vectors, strategy: Vectors) -> None:
    """At each of the player's nodes, the actions' chances follow their amounts above zero."""
    total = np.empty(amounts.shape[1], f32)
    for node in np.flatnonzero(game.actors == player):
        total[:] = 0
        for child in range(game.firsts[node], game.firsts[node + 1]):
            amount, chance = amounts[child], strategy[child]
            for hand in range(len(total)):
                chance[hand] = max(amount[hand], f32(0)) + f32(1e-25)
                total[hand] += chance[hand]
        for child in range(game.firsts[node], game.firsts[node + 1]):
            chance = strategy[child]
            for hand in range(len(total)):
                chance[hand] /= total[hand]


@kernel
def spread(game: Game, player: int, strategy: Vectors, tremble: float, reach: Vectors) -> None:
    """How much of each of the player's hands gets to each node."""
    for hand in range(reach.shape[1]):
        reach[0, hand] = game.weights[player, hand]
    for node in range(len(game.actors)):
        for child in range(game.firsts[node], game.firsts[node + 1]):
            before, after, chance, own = (
                reach[node],
                reach[child],
                strategy[child],
                game.actors[node] == player,
            )
            for hand in range(len(after)):
                after[hand] = before[hand] * (max(chance[hand], f32(tremble)) if own else f32(1))


@kernel
def evaluate(
    game: Game, player: int, strategy: Vectors, theirs: Vectors, best: bool, values: Vectors
) -> None:
    """The player's counterfactual values, by the strategy or by the best response."""
    for node in range(len(game.actors) - 1, -1, -1):
        value, own = values[node], game.actors[node] == player
        if game.actors[node] >= 0:
            value[:] = -np.inf if own and best else 0
        elif len(game.cards):
            leaf_by_sweep(game.cards, game.ends, game.stakes[node, player], theirs[node], value)
        else:
            leaf_by_matrices(game.matrices[player], game.stakes[node, player], theirs[node], value)
        for child in range(game.firsts[node], game.firsts[node + 1]):
            later, chance = values[child], strategy[child]
            if own and best:
                for hand in range(len(value)):
                    value[hand] = max(value[hand], later[hand])
            else:
                for hand in range(len(value)):
                    value[hand] += later[hand] * (chance[hand] if own else f32(1))


@kernel
def solve(game: Game, iterations: int) -> Vectors:
    """The average strategy: `[node, hand]` is the chance of the action that leads to that node."""
    shape = len(game.actors), game.weights.shape[1]
    regrets, average, strategy = np.zeros(shape, f32), np.zeros(shape, f32), np.ones(shape, f32)
    reach, values, never = np.empty((2, *shape), f32), np.empty(shape, f32), iterations < 0
    for player in range(2):
        normalise(game, player, regrets, strategy)
        spread(game, player, strategy, TREMBLE, reach[player])
    for step in range(1, iterations + 1):
        keep, weight = f32(step**1.5 / (step**1.5 + 1)), f32(step**3)
        for player in range(2):
            evaluate(game, player, strategy, reach[1 - player], never, values)
            for node in np.flatnonzero(game.actors == player):
                for child in range(game.firsts[node], game.firsts[node + 1]):
                    regret, taken, usual = regrets[child], values[child], values[node]
                    mean, chance, here = average[child], strategy[child], reach[player, node]
                    for hand in range(shape[1]):
                        total = regret[hand] + taken[hand] - usual[hand]
                        regret[hand] = total * keep if total > 0 else total * f32(0.5)
                    for hand in range(shape[1]):
                        mean[hand] += weight * here[hand] * chance[hand]
            normalise(game, player, regrets, strategy)
            spread(game, player, strategy, TREMBLE, reach[player])
    for player in range(2):
        normalise(game, player, average, strategy)
    return strategy


@kernel
def add_wins(
    orders: NDArray[np.uint16],
    ends: NDArray[np.uint16],
    buckets: Ints,
    winners: Vectors,
    losers: Vectors,
    wins: Vectors,
) -> None:
    """`wins[part, a, b]` sums `winners[board, part, x] * losers[board, part, y]` where x of bucket
    a beats y of b.
    """
    below = np.empty((winners.shape[1], wins.shape[2]), f32)
    for board in range(len(orders)):
        below[:] = 0
        start = np.uint16(0)
        while start < orders.shape[1]:
            equals = orders[board, start : ends[board, start]]
            for part in range(len(below)):
                beaten = below[part]
                for combo in equals:
                    row, weight = wins[part, buckets[0, combo]], winners[board, part, combo]
                    for bucket in range(len(row)):
                        row[bucket] += weight * beaten[bucket]
                for combo in equals:
                    beaten[buckets[1, combo]] += losers[board, part, combo]
            start = ends[board, start]
