"""Solving a two-player game, and measuring a strategy in it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple, cast

import numpy as np

from games.kit.lanes import aligned_zeros
from games.poker.bots.shark.headsup import kernels
from games.poker.bots.shark.headsup.kernels import END, Game, Hands, Learnt, Nodes
from games.poker.solver.betting import Kind
from games.poker.solver.kernels.state import Scratch, Vectors, new_scratch
from games.poker.solver.solver import discounts
from games.poker.solver.tree import NODE

_NO_DISCOUNT = cast(float, np.float32(1))
"""With a plain number, Numba would compile the kernels a second time."""


class Habitual(NamedTuple):
    """The share of the time that a player is taken to follow a fixed strategy (Johanson and others, 2007)."""

    player: int
    share: float
    strategy: Vectors


def new_game(nodes: Nodes, hands: Hands) -> Game:
    won, staked = nodes.stakes.T
    twice = np.flatnonzero((won * staked).any(axis=0))
    endings = np.zeros((2, len(nodes.actors) + len(twice)), NODE)
    for player in range(2):
        other_folds = Kind.SECOND_FOLDED - player
        kinds = np.where(staked[player], Kind.SHOWDOWN, other_folds)
        endings["kind"][player] = [*np.where(nodes.actors == END, kinds, player), *[other_folds] * len(twice)]
        endings["stake"][player] = [
            *np.where(staked[player], staked[player], won[player]),
            *won[player, twice],
        ]
    return Game(nodes, hands, endings, twice)


def solve(game: Game, iterations: int, habitual: Sequence[Habitual] = ()) -> Vectors:
    """The average strategy: `[node, hand]` is the chance of the action that leads to that node."""
    learnt, scratch, free = _learnt(game), _scratch(game), game.hands.weights.copy()
    nodes, width = len(game.nodes.actors), free.shape[1]
    won = aligned_zeros((2, nodes if habitual else 0, width))
    for player, share, strategy in habitual:
        _settle(game, 1 - player, share * free[player], strategy, scratch)
        won[1 - player] = scratch.values[:nodes]
        free[player] *= 1 - share
    kernels.iterate(game, learnt, _discounts(iterations), free, won, scratch)
    strategy = aligned_zeros((nodes, width))
    kernels.average_strategy(game, learnt, strategy)
    return strategy


def values(
    game: Game, strategy: Vectors, player: int, *, best: bool = False, tremble: float = 0.0
) -> tuple[Vectors, Vectors]:
    """At each node, each of the player's hands' counterfactual value, and the weight of opponents
    that it meets.
    """
    one_each = np.zeros_like(game.nodes.stakes)
    one_each[game.nodes.actors == END, :, 0] = 1
    found = []
    for each, is_best in ((game, best), (new_game(game.nodes._replace(stakes=one_each), game.hands), False)):
        scratch = _scratch(each)
        _settle(each, player, game.hands.weights[1 - player], np.maximum(strategy, tremble), scratch)
        kernels.come_up(each, player, _learnt(each), _NO_DISCOUNT, strategy, is_best, scratch)
        found.append(scratch.values)
    return found[0], found[1]


def worth(game: Game, strategy: Vectors, player: int, *, best: bool = False) -> float:
    """The player's average winnings in pots, where half of the pot was theirs."""
    found, met = values(game, strategy, player, best=best)
    return float(found[0] @ game.hands.weights[player] / (met[0] @ game.hands.weights[player]))


def exploitability(game: Game, strategy: Vectors) -> float:
    """What an exact best response gains in pots, averaged over the two seats."""
    return sum(worth(game, strategy, p, best=True) - worth(game, strategy, p) for p in range(2)) / 2


def _settle(game: Game, player: int, theirs: Vectors, strategy: Vectors, scratch: Scratch) -> None:
    scratch.reach[0] = theirs
    kernels.go_down(game, player, _learnt(game), _NO_DISCOUNT, strategy, scratch)
    kernels.settle(game, player, scratch)


def _learnt(game: Game) -> Learnt:
    actors, children, stages, _ = game.nodes
    sizes = (actors >= 0) * (children[:, 1] - children[:, 0]) * game.hands.counts[stages]
    regrets, averages = (aligned_zeros((int(sizes.sum()),), np.uint16) for _ in range(2))
    return Learnt(regrets, averages, starts=np.cumsum(sizes) - sizes)


def _scratch(game: Game) -> Scratch:
    return new_scratch(game.endings.shape[1], deals=0, width=game.hands.weights.shape[1])


@cache
def _discounts(iterations: int) -> Vectors:
    return np.array([discounts(done) for done in range(iterations)], np.float32)
