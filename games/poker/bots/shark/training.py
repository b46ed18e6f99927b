"""Learning to play before the flop, by counterfactual regret minimisation in self-play on the 169 hands.

With more than two players, card removal counts only between the player and each other one, and the
play after the flop is worth the average of what it would be against each alone.
"""

from collections.abc import Iterator
from itertools import permutations

import numpy as np

from games.poker.bots import strength
from games.poker.bots.shark import gains
from games.poker.bots.shark.kernels import Vectors
from games.poker.bots.shark.tree import Menu, Tree, deepest_bet, raises_so_far
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.posts import usual_posts
from games.poker.engine.betting.pots import build_pots
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import Floats

BIG_BLIND = 100
TREMBLE = 0.001


def usual_raise(betting: Betting) -> Action:
    raises = raises_so_far(betting)
    legal = betting.legal_actions()
    limpers = sum(turn.action.kind == "call" for turn in betting.turns)
    last_to_act = betting.to_act == max(betting.entered | {betting.to_act or 0})
    if raises:
        return betting.pot_raise(0.55 if raises > 1 else 0.85 if last_to_act else 1.3)
    blind_on_blind = len(betting.still_in) == 2 and len(betting.stacks) > 2
    opening = 2 if deepest_bet(betting) <= 25 * betting.big_blind else 2.3
    return legal.raise_near(betting.big_blind * (3 + limpers if limpers or blind_on_blind else opening))


def usual_actions(betting: Betting) -> list[Action]:
    """Only the small blind limps, nobody calls a re-raise cold, and at most three go on."""
    legal = betting.legal_actions()
    raises = raises_so_far(betting)
    entered = betting.entered
    cold = betting.to_act not in entered
    facing_all_in = legal.min_raise_to is None
    if cold and len(entered) >= (3 if raises < 3 else 2):
        return [legal.give_up]
    calls = facing_all_in or not cold or raises == 1 or (raises == 0 and len(betting.still_in) == 2)
    sized = (
        [usual_raise(betting)] if raises < 3 and usual_raise(betting).to < 0.4 * deepest_bet(betting) else []
    )
    return list(dict.fromkeys([legal.give_up, *[legal.stay] * calls, *sized, betting.largest_raise()]))


def first_turn(players: int, big_blinds: int) -> Betting:
    posts = usual_posts(players, BIG_BLIND // 2, BIG_BLIND)
    return Betting([big_blinds * BIG_BLIND] * players, posts, BIG_BLIND)


def preflop_tree(players: int, big_blinds: int, menu: Menu = usual_actions) -> Tree:
    return Tree.grow(first_turn(players, big_blinds), menu)


class Trainer:
    """Arrays go by node, and a node stands for the action that leads to it."""

    def __init__(self, tree: Tree, models: Floats) -> None:
        self.tree = tree
        nodes = len(tree.states)
        players = len(tree.states[0].stacks)
        self.parents = np.repeat([0, *range(nodes)], [1, *np.diff(tree.firsts)])
        self.movers = tree.actors[self.parents]
        self.deciding = np.flatnonzero(tree.actors >= 0)
        self.leaves = np.flatnonzero(tree.actors < 0)
        self.latest = np.zeros((nodes, players), np.intp)
        """Each player's last action on the way to each node."""
        for node in range(1, nodes):
            self.latest[node] = self.latest[self.parents[node]]
            self.latest[node, self.movers[node]] = node
        self.earlier = self.latest[self.parents, self.movers]
        depths = np.array([len(state.turns) for state in tree.states])
        self.levels = [
            slice(*np.searchsorted(depths, [depth, depth + 1])) for depth in range(1, depths.max() + 1)
        ]

        shares, meetings = strength.hand_matchups()
        self.shares, self.meetings = (
            np.array([shares, meetings]) / meetings.sum(axis=1, keepdims=True)
        ).astype(np.float32)
        self._describe_leaves(models)
        self.regrets, self.average = np.zeros((2, nodes, 169), np.float32)
        self.steps = 0

    def _describe_leaves(self, models: Floats) -> None:
        states = [self.tree.states[leaf] for leaf in self.leaves.tolist()]
        self.lost, self.pots = np.zeros((2, len(states), self.latest.shape[1], 1), np.float32)
        self.powers = np.ones((len(states), 1, 1), np.float32)
        self.tilts = np.ones_like(self.powers)
        contests: dict[tuple[int, int, bool, int], list[tuple[int, int, int]]] = {}
        for row, state in enumerate(states):
            pots, returned = build_pots(state.put_in, state.still_in)
            self.lost[row, :, 0] = [chips - returned.get(seat, 0) for seat, chips in enumerate(state.put_in)]
            self.pots[row, state.still_in] = sum(each.amount for each in pots)
            self.powers[row] = max(len(state.still_in) - 1, 1) ** -0.22
            self.tilts[row] = 1 / max(len(state.still_in) - 1, 1)
            for seat, rival in permutations(state.still_in, 2):
                turn = [each for each in state.still_in if each != seat].index(rival)
                contests.setdefault(
                    (gains.room(state), gains.story(state, max(seat, rival)), seat > rival, turn), []
                ).append((row, seat, self.latest[self.leaves[row], rival]))
        self.contests = [
            (
                (self.meetings * gains.matrix(models[room, story], acts_last=last)).astype(np.float32)
                if room >= 0
                else None,
                *np.array(rows).T,
            )
            for (room, story, last, _), rows in contests.items()
        ]

    def run(self, iterations: int) -> Iterator[int]:
        while self.steps < iterations:
            self.steps += 1
            strategy = self._normalised(self.regrets)
            reach = self.reach(strategy)
            values = self._values(strategy, reach)
            nodes = np.arange(len(strategy))
            self.regrets += values[nodes, self.movers] - values[self.parents, self.movers]
            self.regrets *= np.where(
                self.regrets > 0, np.float32(self.steps**1.5 / (self.steps**1.5 + 1)), np.float32(0.5)
            )
            self.average += np.float32(self.steps**3) * reach[self.earlier] * strategy
            yield self.steps

    def strategy(self) -> Vectors:
        return self._normalised(self.average)

    def reach(self, strategy: Vectors) -> Vectors:
        """By node, how much of each hand the player who has just acted has left."""
        reach = np.ones_like(strategy)
        for level in self.levels:
            reach[level] = reach[self.earlier[level]] * np.maximum(strategy[level], TREMBLE)
        return reach

    def _normalised(self, amounts: Vectors) -> Vectors:
        positive = np.maximum(amounts, 0) + np.float32(1e-30)
        totals = np.ones_like(positive)
        totals[self.deciding] = np.add.reduceat(positive, self.tree.firsts[self.deciding])
        result: Vectors = positive / totals[self.parents]
        return result

    def _values(self, strategy: Vectors, reach: Vectors) -> Vectors:
        met = reach @ self.meetings.T
        present = met[self.latest[self.leaves]]
        equities = reach @ self.shares.T / met
        shares = np.ones_like(present)
        gained = np.zeros_like(present)
        for matrix, rows, seats, rivals in self.contests:
            shares[rows, seats] *= equities[rivals]
            if matrix is not None:
                gained[rows, seats] += reach[rivals] @ matrix.T / met[rivals]
        shares = np.maximum(shares**self.powers + self.tilts * gained, 0)
        values = np.empty((len(strategy), *present.shape[1:]), np.float32)
        values[self.leaves] = present.prod(axis=1, keepdims=True) / present * (self.pots * shares - self.lost)
        for level in reversed(self.levels):
            weighted = values[level].copy()
            weighted[np.arange(len(weighted)), self.movers[level]] *= strategy[level]
            parents, starts = np.unique(self.parents[level], return_index=True)
            values[parents] = np.add.reduceat(weighted, starts)
        return values
