"""Solving a heads-up street from its start, with the bets that were really made in its tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from games.poker.bots.policy import Policy
from games.poker.bots.shark import buckets, kernels, lookahead, solver
from games.poker.bots.shark.kernels import Game, Ints, Vectors
from games.poker.bots.shark.tree import Tree, deepest_bet, raises_so_far
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import FLOP, RIVER, TURN, Betting
from games.poker.engine.hand.state import Cards
from games.poker.equity.combos import Floats

BETS = {FLOP: (0.33, 0.75), TURN: (0.55, 1.0), RIVER: (0.5, 1.0)}
"""Shares of the pot, beside all-in. A raise is of the pot, and a third raise is all-in."""
ITERATIONS = {FLOP: 90, TURN: 100, RIVER: 190}


@dataclass(frozen=True)
class Solved:
    tree: Tree
    game: Game
    strategy: Vectors
    hands: Ints
    """For each of the two players, each combo's hand in the game."""

    def policy(self, line: Sequence[Action]) -> Policy:
        node = self._find(line)
        children = self.tree.children(node)
        chances = self.strategy[list(children.values())][:, self.hands[self.game.nodes.actors[node]]].astype(
            float
        )
        chances[chances < 0.02] = 0  # What is left of the first iterations.
        return Policy(list(children), chances / chances.sum(axis=0))

    def values(self, line: Sequence[Action], combo: int) -> dict[Action, float]:
        """What each action is worth to this holding, in chips."""
        node = self._find(line)
        player = int(self.game.nodes.actors[node])
        found, met = solver.values(self.game, self.strategy, player, tremble=kernels.TREMBLE)
        hand = self.hands[player, combo]
        return {
            action: float(found[child, hand] / met[child, hand])
            for action, child in self.tree.children(node).items()
        }

    def _find(self, line: Sequence[Action]) -> int:
        node = 0
        for action in line:
            node = self.tree.children(node)[action]
        return node


def usual_actions(betting: Betting) -> list[Action]:
    legal = betting.legal_actions()
    raises = raises_so_far(betting)
    sizes = [betting.pot_raise(share) for share in (BETS[betting.street], (1.0,), ())[min(raises, 2)]]
    sizes = [action for action in sizes if action.to < 0.7 * deepest_bet(betting)]
    return list(dict.fromkeys([legal.give_up, legal.stay, *sizes, betting.largest_raise()]))


def odd_part(root: Betting, line: Sequence[Action]) -> tuple[Action, ...]:
    """The line up to its last action that the usual tree lacks. Lines that share it share a solve."""
    betting, length = root.after(), 0
    for number, action in enumerate(line, 1):
        if action not in usual_actions(betting):
            length = number
        betting.apply(action)
    return tuple(line[:length])


def solve(root: Betting, board: Cards, ranges: Floats, odd: Sequence[Action] = ()) -> Solved:
    tree = Tree.grow(root, partial(_menu, len(root.turns), odd))
    numbers, hands = buckets.hands_of(board, ranges[root.still_in])
    game = Game(lookahead.nodes_of(tree), hands)
    return Solved(tree=tree, game=game, strategy=kernels.solve(game, ITERATIONS[root.street]), hands=numbers)


def _menu(start: int, odd: Sequence[Action], betting: Betting) -> list[Action]:
    """An odd size takes the place of a usual one that is near it."""
    actions = usual_actions(betting)
    line = [turn.action for turn in betting.turns[start:]]
    if len(line) >= len(odd) or line != list(odd[: len(line)]) or odd[len(line)] in actions:
        return actions
    made = odd[len(line)]
    return [
        *(
            each
            for each in actions
            if each == betting.largest_raise() or not 0.7 * made.to < each.to < 1.4 * made.to
        ),
        made,
    ]
