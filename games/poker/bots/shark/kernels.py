"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019) for two players, on all
hands at once.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import inlined, kernel
from games.poker.equity.kernels.showdown import add_hands, sweep_showdowns, weight_met

f32, u64 = np.float32, np.uint64
Vectors = NDArray[np.float32]
Ints = NDArray[np.int64]

END, DEAL = -1, -2
TREMBLE = 0.0005
"""Every action is taken now and then, so that the answer to a move that the solver never makes is
still sound.
"""


class Nodes(NamedTuple):
    """A node comes after its parent, and stands for the action that leads to it."""

    actors: Ints
    """A player, `END`, or `DEAL`, whose one child begins the next stage."""
    children: NDArray[np.uint64]
    """The first, and one past the last."""
    stages: Ints
    """How many cards have come since the root."""
    stakes: Vectors
    """By node and player: the chips won from every opponent met, and those staked on a showdown."""


class Hands(NamedTuple):
    """On the river these are real holdings, and the matrices are empty. Before it they are buckets."""

    weights: Vectors
    """By player and hand."""
    counts: NDArray[np.uint64]
    """By stage."""
    edges: Vectors
    """Wins less losses: by stage, `END` or `DEAL`, player, the opponent's hand and the player's."""
    moves: Vectors
    """The chance that a card turns one hand into another: by stage, way (on or back), player, from and to."""
    cards: NDArray[np.uint8]
    """Each holding's two cards, weakest holding first."""
    ends: NDArray[np.uint16]
    """Where each holding's equals end."""


class Game(NamedTuple):
    nodes: Nodes
    hands: Hands


@inlined
def add_product(
    matrix: Vectors, rows: int, columns: int, scale: np.float32, vector: Vectors, total: Vectors
) -> None:
    for row in range(rows):
        weight = scale * vector[row]
        for column in range(columns):
            total[column] += weight * matrix[row, column]


@kernel
def leaf_by_sweep(
    cards: NDArray[np.uint8], ends: NDArray[np.uint16], stakes: Vectors, theirs: Vectors, value: Vectors
) -> None:
    """Fill `value` with what each holding wins where a river ends, by a fold or a showdown."""
    by_card = np.zeros(52)
    if stakes[1]:
        total = sweep_showdowns(cards, ends, theirs, by_card, value)
    else:
        value[:] = 0
        total = add_hands(cards, theirs, np.uint16(0), np.uint16(len(value)), 0.0, by_card)
    for hand in range(len(value)):
        met = weight_met(cards, theirs, hand, total, by_card)
        # Points less the weight met is wins less losses.
        value[hand] = stakes[0] * met + stakes[1] * (value[hand] - met)


@kernel
def normalise(game: Game, player: int, amounts: Vectors, strategy: Vectors) -> None:
    """At each of the player's nodes, the actions' chances follow their amounts above zero."""
    (actors, children, stages, _) = game.nodes
    counts = game.hands.counts
    total = np.empty(amounts.shape[1], f32)
    for node in range(u64(len(actors))):
        if actors[node] != player:
            continue
        count = counts[stages[node]]
        for hand in range(count):
            total[hand] = 0
        for child in range(children[node, 0], children[node, 1]):
            for hand in range(count):
                total[hand] += max(amounts[child, hand], f32(0)) + f32(1e-20)
        for child in range(children[node, 0], children[node, 1]):
            for hand in range(count):
                strategy[child, hand] = (max(amounts[child, hand], f32(0)) + f32(1e-20)) / total[hand]


@kernel
def spread(game: Game, player: int, strategy: Vectors, tremble: float, reach: Vectors) -> None:
    """How much of each of the player's hands gets to each node."""
    (actors, children, stages, _) = game.nodes
    counts = game.hands.counts
    moves = game.hands.moves
    for hand in range(reach.shape[1]):
        reach[0, hand] = game.hands.weights[player, hand]
    for node in range(u64(len(actors))):
        stage = stages[node]
        floor = f32(tremble if actors[node] == player else 1)
        for child in range(children[node, 0], children[node, 1]):
            before, after = reach[node], reach[child]
            if actors[node] == DEAL:
                after[:] = 0
                add_product(moves[stage, 0, player], counts[stage], counts[stage + 1], f32(1), before, after)
                continue
            for hand in range(counts[stage]):
                after[hand] = before[hand] * max(strategy[child, hand], floor)


@kernel
def evaluate(
    game: Game, player: int, strategy: Vectors, theirs: Vectors, best: bool, values: Vectors
) -> None:
    """The player's counterfactual values, by the strategy or by the best response."""
    actors, children, stages, stakes = game.nodes
    _, counts, edges, moves, cards, ends = game.hands
    for back in range(len(actors)):
        node = np.uint64(len(actors) - 1 - back)
        actor = actors[node]
        stage = stages[node]
        value = values[node]
        count = counts[stage]
        start = f32(-np.inf if actor == player and best else 0)
        if actor == END and len(cards):
            leaf_by_sweep(cards, ends, stakes[node, player], theirs[node], value)
            continue
        for hand in range(count if actor == END else u64(0)):
            start += stakes[node, player, 0] * theirs[node, hand]
        for hand in range(count):
            value[hand] = start
        staked = stakes[node, player, 1]
        if staked:
            add_product(edges[stage, END - actor, player], count, count, staked, theirs[node], value)
        for child in range(children[node, 0], children[node, 1]):
            later = values[child]
            if actor == DEAL:
                add_product(moves[stage, 1, player], counts[stage + 1], count, f32(1), later, value)
            elif actor == player and best:
                for hand in range(count):
                    value[hand] = max(value[hand], later[hand])
            else:
                floor = f32(actor != player)
                for hand in range(count):
                    value[hand] += later[hand] * max(strategy[child, hand], floor)


@kernel
def solve(game: Game, iterations: int) -> Vectors:
    """The average strategy: `[node, hand]` is the chance of the action that leads to that node."""
    (actors, children, stages, _) = game.nodes
    counts = game.hands.counts
    shape = len(actors), game.hands.weights.shape[1]
    regrets = np.zeros(shape, f32)
    average = np.zeros(shape, f32)
    strategy = np.ones(shape, f32)
    reaches = np.zeros((2, *shape), f32)
    values = np.zeros(shape, f32)
    never = iterations < 0
    for player in range(2):
        normalise(game, player, regrets, strategy)
        spread(game, player, strategy, TREMBLE, reaches[player])
    for step in range(1, iterations + 1):
        keep = f32(step**1.5 / (step**1.5 + 1))
        weight = f32(step**3)
        for player in range(2):
            reach = reaches[player]
            evaluate(game, player, strategy, reaches[1 - player], never, values)
            for node in range(u64(len(actors))):
                if actors[node] != player:
                    continue
                for child in range(children[node, 0], children[node, 1]):
                    for hand in range(counts[stages[node]]):
                        total = regrets[child, hand] + values[child, hand] - values[node, hand]
                        regrets[child, hand] = total * keep if total > 0 else total * f32(0.5)
                    for hand in range(counts[stages[node]]):
                        average[child, hand] += weight * reach[node, hand] * strategy[child, hand]
            normalise(game, player, regrets, strategy)
            spread(game, player, strategy, TREMBLE, reach)
    for player in range(2):
        normalise(game, player, average, strategy)
    return strategy


@kernel
def add_edges(
    orders: NDArray[np.uint16], ends: NDArray[np.uint16], buckets: Ints, weights: Vectors, edges: Vectors
) -> None:
    """`edges[a, b]` gains the weight of the pairs in which bucket a beats b, less those in which it loses."""
    edge = np.empty(edges.shape[1], f32)
    for board in range(len(orders)):
        edge[:] = 0
        for combo in orders[board]:
            edge[buckets[1, combo]] -= weights[1, combo]
        start = np.uint16(0)
        while start < orders.shape[1]:
            equals = orders[board, start : ends[board, start]]
            for combo in equals:
                edge[buckets[1, combo]] += weights[1, combo]
            for combo in equals:
                row, weight = edges[buckets[0, combo]], weights[0, combo]
                for bucket in range(len(row)):
                    row[bucket] += weight * edge[bucket]
            for combo in equals:
                edge[buckets[1, combo]] += weights[1, combo]
            start = ends[board, start]
