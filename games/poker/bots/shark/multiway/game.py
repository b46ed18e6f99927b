"""A round of betting, laid out for the kernels, and solving it."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple, Protocol

import numpy as np

from games.poker.bots.habits import model
from games.poker.bots.shark import prizes
from games.poker.bots.shark.multiway import kernels
from games.poker.bots.shark.multiway.kernels import CLAIM, Learnt, Meetings, Nodes
from games.poker.bots.shark.multiway.payoffs import payoff
from games.poker.bots.shark.tree import Tree
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import Floats
from games.poker.solver.kernels.state import Vectors

NOBODY = -1


class Matchups(NamedTuple):
    """How the hands fare against each other. The matrices go by the rival's hand, and then one's own."""

    meetings: Vectors
    """How much of the rival's hand is left by one's own cards."""
    shares: Vectors
    """The share of the pot, times that."""
    swings: Vectors


class LaterPlay(Protocol):
    """What the betting on later streets does to a share of the pot."""

    def curve(self, ending: Betting, seat: int) -> tuple[float, float]:
        """A claim's `flat` and `steep`."""

    def contest(self, ending: Betting, seat: int, rival: int) -> Hashable | None:
        """A name for the `gains` that apply between these two, if any do."""

    def gains(self, contest: Hashable) -> Vectors:
        """Laid out as `Matchups.shares` is."""


class Game:
    """Values are in big blinds, from the stacks at the root."""

    def __init__(self, tree: Tree, matchups: Matchups, later: LaterPlay, paid: prizes.Prizes = ()) -> None:
        self.tree, self.matchups = tree, matchups
        root, count = tree.states[0], len(tree.states)
        seats = len(root.stacks)
        self.parents = np.repeat([0, *range(count)], [1, *np.diff(tree.firsts)])
        latest, is_in = np.tile(count + np.arange(seats), (count, 1)), np.zeros((count, seats), bool)
        for node, state in enumerate(tree.states):
            is_in[node, state.still_in] = True
            if node:
                latest[node] = latest[self.parents[node]]
                latest[node, tree.actors[self.parents[node]]] = node
        slots = np.where(is_in, np.cumsum(is_in).reshape(is_in.shape) - 1, -1)

        sure, claim_counts = np.zeros((count, seats), np.float32), np.zeros(is_in.sum() + 1, int)
        claims = []
        contests: dict[Hashable, list[tuple[int, int, int]]] = defaultdict(list)
        for leaf in np.flatnonzero(tree.actors < 0).tolist():
            ending = tree.states[leaf]
            found = payoff(ending, paid)
            sure[leaf] = np.subtract(found.sure, root.stacks) / root.big_blind
            for seat, own in found.claims.items():
                curve = later.curve(ending, seat)
                claim_counts[slots[leaf, seat] + 1] = len(own)
                claims += [(c.amount / root.big_blind, sum(1 << r for r in c.rivals), *curve) for c in own]
                for rival in ending.still_in:
                    if rival != seat and (contest := later.contest(ending, seat, rival)):
                        contests[contest].append((slots[leaf, seat], rival, latest[leaf, rival]))

        gain_rows, self._contests, self._gain_count = np.full((is_in.sum(), seats), -1), [], 0
        for contest, entries in contests.items():
            own_slots, rivals, rows = np.array(entries).T
            rows, places = np.unique(rows, return_inverse=True)
            gain_rows[own_slots, rivals] = self._gain_count + places
            span = slice(self._gain_count, self._gain_count + len(rows))
            self._contests.append((later.gains(contest), rows, span))
            self._gain_count = span.stop
        self.nodes = Nodes(
            actors=tree.actors,
            firsts=tree.firsts,
            latest=latest,
            slots=slots,
            sure=sure,
            first_claims=np.cumsum(claim_counts),
            claims=np.array(claims, CLAIM),
            gain_rows=gain_rows,
        )

    def table(self, rows: int | None = None) -> Vectors:
        """Zeros, by node and hand."""
        return np.zeros(
            (len(self.tree.states) if rows is None else rows, len(self.matchups.swings)), np.float32
        )

    def reach(self, ranges: Floats, strategy: Vectors) -> Vectors:
        """By node, how much of each hand the player who has just acted has left; and then `ranges`."""
        reach = np.concatenate([np.ones_like(strategy), ranges], dtype=np.float32)
        kernels.spread(self.nodes, strategy, reach)
        return reach

    def evaluate(self, reach: Vectors, strategy: Vectors, responder: int = NOBODY) -> tuple[Vectors, Vectors]:
        """By slot and hand, what the spot is worth; and by node and hand, what the action is."""
        met, gains = reach @ self.matchups.meetings + np.float32(1e-30), self.table(self._gain_count)
        for matrix, rows, span in self._contests:
            np.matmul(reach[rows], matrix, out=gains[span])
        meetings = Meetings(
            masses=reach.sum(axis=1) + np.float32(1e-30),
            met=met,
            equities=reach @ self.matchups.shares / met,
            gains=gains,
            swings=self.matchups.swings,
        )
        values, worth = self.table(len(self.nodes.gain_rows)), self.table()
        kernels.evaluate(self.nodes, meetings, strategy, responder, values, worth)
        return values, worth

    def by_habit(self, habits: Mapping[int, Floats], hands: Floats) -> Vectors:
        """The strategy of these seats, if they play by these habits. `hands` are their terms."""
        strategy = self.table()
        for seat, weights in habits.items():
            if nodes := np.flatnonzero(self.tree.actors == seat).tolist():
                situations, menus = zip(*map(self.tree.turn_at, nodes), strict=True)
                by_move = model.chances(weights, situations, hands)
                for node, moves, chances in zip(nodes, menus, by_move, strict=True):
                    strategy[self.tree.firsts[node] : self.tree.firsts[node + 1]] = model.among(
                        moves, chances
                    )
        return strategy


class Solver:
    """`habitual` is the reach of the part of each range that does not learn, and `ranges` are the rest."""

    def __init__(self, game: Game, ranges: Floats, habitual: Vectors | float = 0.0) -> None:
        self.game, self.ranges, self._habitual = game, ranges, habitual
        self.learnt = Learnt(game.table(), game.table(), game.table())
        self.steps = 0

    def run(self, iterations: int) -> Iterator[int]:
        game = self.game
        while self.steps < iterations:
            self.steps += 1
            strategy = self._normalised(self.learnt.hopes)
            reach = game.reach(self.ranges, strategy)
            everybody = reach + self._habitual
            values, worth = game.evaluate(everybody, strategy)
            masses = everybody.sum(axis=1)
            kernels.learn(game.nodes, self.steps, masses, reach, strategy, values, worth, self.learnt)
            yield self.steps

    def strategy(self) -> Vectors:
        """The average: `[node, hand]` is the chance of the action that leads to that node."""
        return self._normalised(self.learnt.averages)

    def _normalised(self, amounts: Vectors) -> Vectors:
        strategy = np.ones_like(amounts)
        kernels.normalise(self.game.tree.firsts, amounts, strategy)
        return strategy
