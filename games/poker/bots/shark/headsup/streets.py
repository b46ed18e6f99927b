"""Solving a heads-up street, with the bets that were really made in its tree."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from games.poker.bots.habits import model
from games.poker.bots.habits.learning import Habits
from games.poker.bots.habits.model import Situation
from games.poker.bots.policy import Policy
from games.poker.bots.reading import CHIPS_ALONE, Context
from games.poker.bots.shark.headsup import buckets, kernels, solving
from games.poker.bots.shark.headsup.kernels import Game
from games.poker.bots.shark.headsup.lookahead import Lookahead
from games.poker.bots.shark.headsup.solving import Habitual
from games.poker.bots.shark.tree import Tree, deepest_bet, raises_so_far
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import FLOP, RIVER, TURN, Betting
from games.poker.engine.hand.state import Cards
from games.poker.equity.combos import Floats
from games.poker.solver.kernels.state import Vectors
from games.poker.solver.tree import Ints

BETS = {FLOP: (0.33, 0.75), TURN: (0.55, 1.0), RIVER: (0.5, 1.0)}
"""Shares of the pot, beside all-in. A raise is of the pot, and a third raise is all-in."""
ITERATIONS = {FLOP: 80, TURN: 80, RIVER: 145}
STRANGE, FAMILIAR = 0.2, 0.7
"""Between these two `Habits.familiarity`, a player's habits take over from sound play."""
SIZE_BLIND = 0.5
"""Until overbets are familiar, the chance that one is answered as a bet of the pot would be.

So the shark tries them with its best hands, which risks little, and finds out.
"""


@dataclass(frozen=True)
class Solved:
    tree: Tree
    game: Game
    strategy: Vectors
    hands: Ints
    """For each of the two players, each combo's hand in the game."""
    pot: int
    """The game's unit."""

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
        found, met = solving.values(self.game, self.strategy, player, tremble=kernels.TREMBLE)
        hand = self.hands[player, combo]
        return {
            action: self.pot * float(found[child, hand] / met[child, hand])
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


def solve(
    root: Betting, board: Cards, ranges: Floats, odd: Sequence[Action] = (), context: Context = CHIPS_ALONE
) -> Solved:
    ahead = Lookahead(Tree.grow(root, partial(_menu, len(root.turns), odd)))
    grouping = buckets.group(board, ranges[root.still_in])
    game = solving.new_game(ahead.nodes(context.prizes), grouping.hands)
    habitual = []
    for player, seat in enumerate(root.still_in):
        if (notes := context.notes_on(seat)) and (share := notes.lean(root.street)):
            hopes = grouping.hopes(board, player, ranges[seat])
            habitual.append(Habitual(player, share, _by_habit(ahead, game, player, notes.habits, hopes)))
    strategy = solving.solve(game, ITERATIONS[root.street] // (2 if habitual else 1), habitual)
    return Solved(tree=ahead.tree, game=game, strategy=strategy, hands=grouping.numbers, pot=ahead.pot)


def _by_habit(ahead: Lookahead, game: Game, player: int, habits: Habits, hopes: Sequence[Floats]) -> Vectors:
    """The player's habits where they have been seen in spots like these, and elsewhere sound play."""
    actors, children, stages, _ = game.nodes
    strategy = solving.solve(game, ITERATIONS[ahead.tree.states[0].street] // 2)
    for stage, hope in enumerate(hopes):
        nodes = np.flatnonzero((actors == player) & (stages == stage)).tolist()
        if not nodes:
            continue
        situations, menus = zip(*map(ahead.turn_at, nodes), strict=True)
        hands, tamer = model.terms_of(hope), [each.facing_the_pot_at_most() for each in situations]
        by_move, as_if_tamer = (model.chances(habits.weights, each, hands) for each in (situations, tamer))
        known, tamer_known = (_trust(habits, each) for each in (situations, tamer))
        for at, (node, moves) in enumerate(zip(nodes, menus, strict=True)):
            rows = strategy[slice(*children[node]), : len(hope)]
            if tamer[at] != situations[at]:
                rows += SIZE_BLIND * tamer_known[at] * (model.among(moves, as_if_tamer[at]) - rows)
            rows += known[at] * (model.among(moves, by_move[at]) - rows)
    return strategy


def _trust(habits: Habits, situations: Sequence[Situation]) -> Floats:
    return np.clip((habits.familiarity(situations) - STRANGE) / (FAMILIAR - STRANGE), 0, 1)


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
