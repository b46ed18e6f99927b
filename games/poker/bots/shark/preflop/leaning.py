"""Leaving the charts, against players whose habits are known.

A small game is valued twice: against their habits, and against sound ones. What that game leaves out is
missing from both, so the difference can be added to the charts' own values.
"""

from collections.abc import Mapping
from functools import lru_cache, partial

import numpy as np

from games.poker.bots import prices
from games.poker.bots.habits import model
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Spot, Start
from games.poker.bots.shark.multiway.game import Game
from games.poker.bots.shark.preflop import game
from games.poker.bots.shark.tree import Tree
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import PREFLOP, Betting
from games.poker.equity.combos import HANDS, SIZES, Floats
from games.poker.solver.kernels.state import Vectors

DOUBT, CLEAR = 0.01, 0.04
"""Shares of the pot. A gain of under the first is ignored, and it takes the second more to be sure of one."""


def lean(spot: Spot, sound: Policy, costs: Mapping[Action, Floats], sound_ranges: Floats) -> Policy:
    """`costs` are what the charts' actions give up against `sound_ranges`, in big blinds, by hand."""
    betting, context = spot.betting, spot.context
    rivals = [seat for seat in betting.still_in if seat != spot.seat]
    leans = {seat: share for seat in rivals if (share := context.lean(seat, PREFLOP))}
    if not leans:
        return sound
    small = _small_game(Start.of(betting), tuple(turn.action for turn in betting.turns))
    children = {action: child for action, child in small.tree.children(0).items() if action in costs}
    if len(children) < 2:
        return sound

    hands = model.hand_terms(())[model.ONE_OF_EACH]
    usual = small.by_habit(dict.fromkeys(rivals, model.prior().weights), hands)
    theirs = small.by_habit({seat: context.habits(seat) for seat in rivals}, hands)
    shares = np.array([[leans.get(seat, 0)] for seat in small.tree.actors[small.parents]], np.float32)
    with_habits = _values(small, spot.seat, spot.ranges, usual + shares * (theirs - usual))
    without = _values(small, spot.seat, sound_ranges, usual)

    values = np.array([(with_habits - without)[child] - costs[action] for action, child in children.items()])
    values = values[:, HANDS] / (betting.pot / betting.big_blind)
    chances = dict(zip(sound.actions, sound.chances.copy(), strict=True))
    for row, action in enumerate(children):
        moved = chances.get(action, 0) * np.clip((values.max(axis=0) - values[row] - DOUBT) / CLEAR, 0, 1)
        chances[action] = chances.get(action, 0) - moved
        for better, other in enumerate(children):
            chances[other] = chances.get(other, 0) + moved * (values.argmax(axis=0) == better)
    return Policy(list(chances), np.array(list(chances.values())))


def _values(small: Game, seat: int, ranges: Floats, strategy: Vectors) -> Vectors:
    """Of the seat's actions, if it goes on as well as it can against this strategy."""
    by_hand = ranges[:, model.ONE_OF_EACH] * SIZES
    reach = small.reach(by_hand / by_hand.sum(axis=1, keepdims=True), strategy)
    return small.evaluate(reach, strategy, responder=seat)[1]


@lru_cache(maxsize=64)
def _small_game(start: Start, actions: tuple[Action, ...]) -> Game:
    root = start.betting().after(*actions)
    return game.new_game(Tree.grow(root, partial(_menu, root)))


def _menu(root: Betting, betting: Betting) -> list[Action]:
    """Only two go on. Deep stacks go all-in only as a last raise, since habits say little about that."""
    actions = game.usual_actions(betting, len(root.stacks) if betting is root else 2)
    is_deep = prices.effective_stack(betting) > game.SHORT * betting.big_blind
    if is_deep and sum(action.kind == "raise" for action in actions) > 1:
        actions.remove(betting.largest_raise())
    return actions
