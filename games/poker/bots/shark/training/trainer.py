"""Learning a chart, by self-play on the 169 hands.

With more than two players, the play after the flop is worth the average of what it would be against
each alone.
"""

import numpy as np

from games.poker.bots.shark.multiway.game import Game, Solver
from games.poker.bots.shark.preflop import game
from games.poker.bots.shark.preflop.charts import Chart, Table
from games.poker.bots.shark.tree import Menu, Tree
from games.poker.equity.combos import SIZES, Floats
from games.poker.solver.kernels.state import Vectors

RARE = 2e-5
"""A full table's chart leaves out the turns that come in fewer of its hands. The six-player one stands in."""


class Trainer(Solver):
    def __init__(self, table: Table, models: Floats, menu: Menu = game.usual_actions) -> None:
        self.tree = Tree.grow(table.first_turn(), menu)
        self._is_full = table.players > 6
        everything = np.tile(SIZES / SIZES.sum(), (table.players, 1))
        super().__init__(Game(self.tree, game.matchups(), game.Flops(models)), everything)

    def reach(self) -> Vectors:
        return self.game.reach(self.ranges, self.strategy())

    def chart(self) -> Chart:
        reach, strategy = self.reach(), self.strategy()
        how_often = reach.sum(axis=1, dtype=float)[self.game.nodes.latest].prod(axis=1)
        worth = self.game.evaluate(reach, strategy)[1]
        return Chart.of(self.tree, strategy, worth, how_often >= RARE if self._is_full else None)
