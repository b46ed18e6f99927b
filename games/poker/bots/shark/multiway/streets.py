"""After the flop, with three or more players: this street is solved, and later ones are guessed."""

from collections.abc import Hashable
from functools import partial

import numpy as np

from games.poker.bots import strength
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Spot
from games.poker.bots.shark.headsup import buckets
from games.poker.bots.shark.multiway.deciding import policy_at_the_root
from games.poker.bots.shark.multiway.game import Game, Matchups
from games.poker.bots.shark.tree import Tree, deepest_bet, raises_so_far
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import FLOP, RIVER, TURN, Betting
from games.poker.equity.combos import MASKS
from games.poker.solver.kernels.state import Vectors

OWN_BETS, OTHERS_BET, RAISE = (0.4, 0.9), 0.55, 0.7
"""Shares of the pot."""
MOST_CALLERS = 3
"""With the bettor. The tree would otherwise double with every player."""
STEEPNESS = {FLOP: 1.0, TURN: 0.7, RIVER: 0.0}
"""How much more than their share strong hands make of the later betting, and weak ones less."""
POSITION = 0.08
"""What acting last adds to a share, on the flop."""
SHALLOW = 2.5
"""In pots."""
DEEP = 4
"""Stacks of so many pots leave room for all of that."""


def play(spot: Spot) -> Policy:
    ranges = spot.ranges[spot.betting.still_in]
    everybody = (ranges / ranges.sum(axis=1, keepdims=True)).mean(axis=0)
    runouts = strength.runouts(spot.board)
    mean, swing = buckets.mean_and_swing(runouts.shares(everybody), runouts.boards[:, None] & MASKS == 0)
    hands = buckets.first_buckets(mean, swing, everybody)
    edges = buckets.edges_between(runouts, np.array([hands] * 2), np.array([everybody] * 2))
    weights = np.bincount(hands, everybody, buckets.BUCKETS) + 1e-30
    matchups = Matchups(
        meetings=np.ones_like(edges),
        shares=np.ascontiguousarray((1 + edges.T) / 2, np.float32),
        swings=(np.bincount(hands, everybody * swing**2, buckets.BUCKETS) / weights).astype(np.float32),
    )
    tree = Tree.grow(spot.betting, partial(_menu, spot.betting))
    game = Game(tree, matchups, _LaterStreets(spot.betting.street), spot.context.prizes)
    return policy_at_the_root(spot, game, hands)


def _menu(root: Betting, betting: Betting) -> list[Action]:
    """The more players there are, the less each of the others may do."""
    legal, players = betting.legal_actions(), len(root.still_in)
    raises = raises_so_far(betting)
    if betting is root:
        shares = (RAISE,) if raises else OWN_BETS if players <= 5 else (OTHERS_BET,)
        sizes = [betting.pot_raise(share) for share in shares]
        sized = [action for action in sizes if action.to < 0.6 * deepest_bet(betting)]
        # With no later streets in the tree, a deep all-in would look like the only way to get paid.
        is_shallow = not sized or deepest_bet(betting) <= SHALLOW * betting.pot
        all_in = [betting.largest_raise()] if is_shallow else []
        return list(dict.fromkeys([legal.give_up, legal.stay, *sized, *all_in]))

    callers = sum(betting.bets[seat] == betting.bet for seat in betting.still_in)
    if legal.call and callers >= MOST_CALLERS and not betting.bets[betting.to_act or 0]:
        return [legal.give_up]
    if raises:
        may_raise = raises < max(raises_so_far(root), 1) + (players <= 4) and (players == 3 or callers == 1)
    else:
        may_raise = players <= 4 or betting.to_act in betting.still_in[-2 if players <= 6 else -1 :]
    action = betting.pot_raise(RAISE if raises else OTHERS_BET)
    if action.to >= 0.6 * deepest_bet(betting):
        action = betting.largest_raise()
    return list(dict.fromkeys([legal.give_up, legal.stay, *[action] * may_raise]))


class _LaterStreets:
    def __init__(self, street: int) -> None:
        self._steepness = STEEPNESS[street]

    def curve(self, ending: Betting, seat: int) -> tuple[float, float]:
        rivals = [each for each in ending.still_in if each != seat]
        stack = min(ending.stacks[seat], max((ending.stacks[each] for each in rivals), default=0))
        steep = self._steepness * min(stack / ending.pot / DEEP, 1) ** 0.5
        if not steep:
            return 1, 0
        position = POSITION if seat > max(rivals) else -POSITION / len(rivals)
        # The pivot is the usual share of the hands that win pots, so that the shares still add up.
        pivot = 1 / (len(rivals) + 1) + 0.13
        return 1 + steep * (position - pivot), steep

    def contest(self, ending: Betting, seat: int, rival: int) -> Hashable | None:
        return None

    def gains(self, contest: Hashable) -> Vectors:
        raise KeyError(contest)
