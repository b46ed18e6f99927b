"""The walk over a street and those after it. Its decisions and its river are the solver's own kernels."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import kernel, lean_inlined, lean_kernel
from games.kit.lanes import LANES, eight, load, store
from games.poker.solver.kernels import decisions
from games.poker.solver.kernels.decisions import Place
from games.poker.solver.kernels.endings import settle_all
from games.poker.solver.kernels.state import Scratch, Stored, Vectors
from games.poker.solver.tree import Ints

END, DEAL = -1, -2
BLOCK = 4 * LANES
"""A count of buckets is a multiple of this."""
TREMBLE = 0.0005
"""Every action is taken now and then, so that the answer to a move that the solver never makes is
still sound.
"""


class Nodes(NamedTuple):
    """A node comes after its parent, and stands for the action that leads to it."""

    actors: Ints
    """A player, `END`, or `DEAL`, whose one child begins the next stage."""
    children: Ints
    """The first, and one past the last."""
    stages: Ints
    """How many cards have come since the root."""
    stakes: Vectors
    """By node and player, in pots: what is won from every opponent met, and what is staked on a showdown."""


class Hands(NamedTuple):
    """On the river these are real holdings, and the matrices are empty. Before it they are buckets."""

    weights: Vectors
    """By player and hand. Each player's add up to 1."""
    counts: Ints
    """By stage, in whole eights."""
    edges: Vectors
    """Wins less losses: by stage, `END` or `DEAL`, player, the opponent's hand and the player's."""
    moves: Vectors
    """The chance that a card turns one hand into another: by stage, way (on or back), player, from and to."""
    holdings: NDArray[np.void]
    """As the solver lays them out, weakest first."""


class Game(NamedTuple):
    nodes: Nodes
    hands: Hands
    endings: NDArray[np.void]
    """On the river, by player: the nodes as the solver settles them, and then one for each of `twice`."""
    twice: Ints
    """The showdowns that have both kinds of stake, as they do when prizes make a loss outweigh a win."""


class Learnt(NamedTuple):
    regrets: Stored
    averages: Stored
    starts: Ints
    """Where each node's are."""


@lean_inlined
def _add_product(
    matrix: Vectors, rows: int, columns: int, scale: float, source: Vectors, at: int, total: Vectors, row: int
) -> None:
    """`total[row] += scale * source[at] @ matrix`."""
    for column in range(0, columns, BLOCK):
        a = b = c = d = eight(0)
        for each in range(rows):
            weight, start = eight(source[at, each]), each * matrix.shape[1] + column
            a, b = a + weight * load(matrix, start), b + weight * load(matrix, start + LANES)
            c, d = c + weight * load(matrix, start + 2 * LANES), d + weight * load(matrix, start + 3 * LANES)
        start = row * total.shape[1] + column
        for part in (a, b, c, d):
            store(total, start, load(total, start) + eight(scale) * part)
            start += LANES


@lean_inlined
def _fill(table: Vectors, row: int, count: int, number: float) -> None:
    for hand in range(0, count, LANES):
        store(table, row * table.shape[1] + hand, eight(number))


@lean_inlined
def _add_row(total: Vectors, row: int, count: int, scale: float, source: Vectors, at: int) -> None:
    width = total.shape[1]
    for hand in range(0, count, LANES):
        added = eight(scale) * load(source, at * width + hand)
        store(total, row * width + hand, load(total, row * width + hand) + added)


@lean_kernel
def go_down(game: Game, player: int, learnt: Learnt, kept: float, given: Vectors, scratch: Scratch) -> None:
    """Spread the opponent's range from the root's row, by the strategy `given` or else by their regrets."""
    actors, children, stages, _ = game.nodes
    reach, source, counts, width = scratch.reach, scratch.source, game.hands.counts, scratch.reach.shape[1]
    source[0] = 0
    for node in range(len(actors)):
        first, end, stage, row = children[node, 0], children[node, 1], stages[node], source[node]
        for child in range(first, end):
            source[child] = row if actors[node] == player else child
        if actors[node] == DEAL:
            _fill(reach, first, counts[stage + 1], 0)
            moves = game.hands.moves[stage, 0, 1 - player]
            _add_product(moves, counts[stage], counts[stage + 1], 1, reach, row, reach, first)
        elif actors[node] == 1 - player and len(given):
            for child in range(first, end):
                for hand in range(0, counts[stage], LANES):
                    going_on = load(reach, row * width + hand) * load(given, child * width + hand)
                    store(reach, child * width + hand, going_on)
        elif actors[node] == 1 - player:
            place = Place(learnt.starts[node], row * width, first * width, width, counts[stage])
            decisions.play(learnt, reach, place, end - first, kept)
            for child in range(first, first if stage else end):
                _add_row(reach, child, counts[0], TREMBLE, reach, row)


@lean_kernel
def settle(game: Game, player: int, scratch: Scratch) -> None:
    """Fill the player's values where the hand ends or a card comes, with what is at stake just there."""
    actors, _, stages, stakes = game.nodes
    hands, values = game.hands, scratch.values
    if len(hands.holdings):
        for extra, node in enumerate(game.twice):
            scratch.source[len(actors) + extra] = scratch.source[node]
        settle_all(game.endings[player], player, scratch, hands.holdings, hands.holdings)
        for extra, node in enumerate(game.twice):
            _add_row(values, node, hands.counts[0], 1, values, len(actors) + extra)
        return
    for node in range(len(actors)):
        if actors[node] >= 0:
            continue
        count, row, met = hands.counts[stages[node]], scratch.source[node], np.float32(0)
        won, staked = stakes[node, player, 0], stakes[node, player, 1]
        if won:
            for hand in range(count):
                met += scratch.reach[row, hand]
        _fill(values, node, count, won * met)
        if staked:
            edges = hands.edges[stages[node], END - actors[node], player]
            _add_product(edges, count, count, staked, scratch.reach, row, values, node)


@lean_kernel
def come_up(
    game: Game, player: int, learnt: Learnt, kept: float, given: Vectors, best: bool, scratch: Scratch
) -> None:
    """Value the other nodes, the last first: by the best response, the strategy `given`, or learning."""
    actors, children, stages, _ = game.nodes
    values, counts, width = scratch.values, game.hands.counts, scratch.values.shape[1]
    for node in range(len(actors) - 1, -1, -1):
        first, end, stage = children[node, 0], children[node, 1], stages[node]
        place = Place(learnt.starts[node], node * width, first * width, width, counts[stage])
        if actors[node] == DEAL:
            moves = game.hands.moves[stage, 1, player]
            _add_product(moves, counts[stage + 1], counts[stage], 1, values, first, values, node)
        elif actors[node] == 1 - player:
            decisions.add_up(values, place, end - first)
        elif actors[node] == player and best:
            decisions.respond(values, place, end - first)
        elif actors[node] == player and len(given):
            for hand in range(0, counts[stage], LANES):
                total = eight(0)
                for child in range(first, end):
                    total = total + load(values, child * width + hand) * load(given, child * width + hand)
                store(values, node * width + hand, total)
        elif actors[node] == player:
            decisions.learn(learnt.regrets, values, place, end - first, kept, 0)


@lean_kernel
def iterate(
    game: Game, learnt: Learnt, discounts: Vectors, free: Vectors, habitual: Vectors, scratch: Scratch
) -> None:
    """Regret minimisation, with a row of `discounts` for each iteration.

    `free` has the part of each range that learns. `habitual` is what each player wins from the rest of the
    other's, by node and hand.
    """
    actors, stages, counts, none = game.nodes.actors, game.nodes.stages, game.hands.counts, free[:0]
    for step in range(len(discounts)):
        for player in range(2):
            _fill(scratch.reach, 0, counts[0], 0)
            _add_row(scratch.reach, 0, counts[0], 1, free, 1 - player)
            go_down(game, player, learnt, discounts[step, 1], none, scratch)
            settle(game, player, scratch)
            for node in range(habitual.shape[1]):
                if actors[node] < 0:
                    _add_row(scratch.values, node, counts[stages[node]], 1, habitual[player], node)
            come_up(game, player, learnt, discounts[step, 0], none, False, scratch)


@lean_kernel
def average_strategy(game: Game, learnt: Learnt, strategy: Vectors) -> None:
    """`strategy[node, hand]` becomes the chance of the action that leads to that node."""
    actors, children, stages, _ = game.nodes
    width = strategy.shape[1]
    _fill(strategy, 0, width, 1)
    for node in range(len(actors)):
        if actors[node] >= 0:
            first, end = children[node, 0], children[node, 1]
            place = Place(learnt.starts[node], 0, first * width, width, game.hands.counts[stages[node]])
            decisions.play_average(learnt.averages, strategy, place, end - first)


@kernel
def add_edges(
    orders: NDArray[np.uint16], ends: NDArray[np.uint16], buckets: Ints, weights: Vectors, edges: Vectors
) -> Vectors:
    """`edges[a, b]` gains the weight of the pairs in which bucket a beats b, less those in which it loses.

    It returns each bucket's weight, by player and board.
    """
    size = edges.shape[1]
    totals = np.zeros((2, len(orders), size), np.float32)
    edge = np.empty(size, np.float32)
    for board in range(len(orders)):
        for combo in orders[board]:
            totals[0, board, buckets[0, combo]] += weights[0, combo]
            totals[1, board, buckets[1, combo]] += weights[1, combo]
        for bucket in range(size):
            edge[bucket] = -totals[1, board, bucket]
        start = 0
        while start < orders.shape[1]:
            end = int(ends[board, start])
            for place in range(start, end):
                edge[buckets[1, orders[board, place]]] += weights[1, orders[board, place]]
            for place in range(start, end):
                row, weight = size * buckets[0, orders[board, place]], eight(weights[0, orders[board, place]])
                for bucket in range(0, size, LANES):
                    store(edges, row + bucket, load(edges, row + bucket) + weight * load(edge, bucket))
            for place in range(start, end):
                edge[buckets[1, orders[board, place]]] += weights[1, orders[board, place]]
            start = end
    return totals


@kernel
def add_moves(
    orders: NDArray[np.uint16], now: Ints, later: NDArray[np.uint8], weights: Vectors, moves: Vectors
) -> None:
    """`moves[stage, player, a, b]` gains the weight that a card takes from bucket a to b.

    `later` is each combo's bucket, by stage and board.
    """
    for board in range(len(orders)):
        for combo in orders[board]:
            for player in range(2):
                before = now[player, combo]
                for stage in range(len(later)):
                    after = later[stage, board, combo]
                    moves[stage, player, before, after] += weights[player, combo]
                    before = after
