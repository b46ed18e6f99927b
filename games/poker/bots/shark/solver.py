"""Measuring a strategy in a two-player game."""

import numpy as np

from games.poker.bots.shark import kernels
from games.poker.bots.shark.kernels import Game, Vectors


def values(
    game: Game, strategy: Vectors, player: int, *, best: bool = False, tremble: float = 0.0
) -> tuple[Vectors, Vectors]:
    """At each node, each of the player's hands' counterfactual value, and the weight of opponents
    that it meets.
    """
    theirs, found, met = (np.zeros_like(strategy) for _ in range(3))
    kernels.spread(game, 1 - player, strategy, tremble, theirs)
    kernels.evaluate(game, player, strategy, theirs, best, found)
    one_each = np.zeros_like(game.nodes.stakes)
    one_each[..., 0] = 1
    kernels.evaluate(
        Game(game.nodes._replace(stakes=one_each), game.hands), player, strategy, theirs, False, met
    )
    return found, met


def worth(game: Game, strategy: Vectors, player: int, *, best: bool = False) -> float:
    """The player's average winnings."""
    found, met = values(game, strategy, player, best=best)
    return float(found[0] @ game.hands.weights[player] / (met[0] @ game.hands.weights[player]))


def exploitability(game: Game, strategy: Vectors) -> float:
    """What an exact best response gains, averaged over the two seats."""
    return sum(worth(game, strategy, p, best=True) - worth(game, strategy, p) for p in range(2)) / 2
