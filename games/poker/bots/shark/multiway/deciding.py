"""The shark's policy from a solve that starts at its own turn, with the ranges as it has read them."""

import numpy as np

from games.poker.bots.habits import model
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Spot
from games.poker.bots.shark.multiway.game import Game, Solver
from games.poker.equity.combos import Floats
from games.poker.solver.tree import Ints

WORK = 9000
"""Nodes times iterations, within the two bounds that follow."""
FEWEST_ITERATIONS, MOST_ITERATIONS = 45, 100
FAINT = 0.05
"""A smaller chance is only what is left of the first iterations."""


def policy_at_the_root(spot: Spot, game: Game, hands: Ints) -> Policy:
    """`hands` is each combo's hand in the game."""
    seats, count, context = range(len(spot.ranges)), len(game.matchups.swings), spot.context
    ranges = np.array([np.bincount(hands, weights, count) for weights in spot.ranges]) + 1e-9
    ranges /= ranges.sum(axis=1, keepdims=True)
    leans = np.array([[context.lean(seat, spot.betting.street)] for seat in seats])
    solver = Solver(game, ranges)
    if habits := {seat: context.habits(seat) for seat in seats if leans[seat]}:
        strategy = game.by_habit(habits, terms_of(spot, hands, count))
        solver = Solver(game, (1 - leans) * ranges, game.reach(leans * ranges, strategy))
    for _ in solver.run(min(max(WORK // len(game.tree.states), FEWEST_ITERATIONS), MOST_ITERATIONS)):
        pass
    children = game.tree.children(0)
    chances = solver.strategy()[list(children.values())][:, hands].astype(float)
    chances[chances < FAINT] = 0
    return Policy(list(children), chances / chances.sum(axis=0))


def terms_of(spot: Spot, hands: Ints, count: int) -> Floats:
    """The habits' terms for each of a game's hands."""
    weights = spot.ranges[spot.betting.still_in].sum(axis=0)
    hopes = np.bincount(hands, weights * model.hopes(spot.board), count)
    return model.terms_of(hopes / (np.bincount(hands, weights, count) + 1e-30))
