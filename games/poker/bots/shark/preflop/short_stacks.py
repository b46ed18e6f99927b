"""Short stacks in a tournament. No chart can know the prizes, so the real table is solved."""

from functools import partial
from statistics import fmean

from games.poker.bots import prices
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Spot
from games.poker.bots.shark.multiway.deciding import policy_at_the_root
from games.poker.bots.shark.preflop import game, uncharted
from games.poker.bots.shark.tree import Tree, raises_so_far
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import HANDS

PUSH_OR_FOLD = 10
"""In big blinds. With less, the only raise is all-in."""
TOKEN = 2
"""An all-in for no more than so many big blinds keeps nobody else out of the pot."""


def applies(spot: Spot) -> bool:
    """Whether prizes are at stake, and the stacks are short or the bet is a large part of them."""
    betting = spot.betting
    if not spot.context.prizes:
        return False
    others = fmean(betting.starting_stacks[seat] for seat in betting.still_in if seat != spot.seat)
    is_short = min(betting.starting_stacks[spot.seat], others) <= game.SHORT * betting.big_blind
    return is_short or 4 * betting.bet >= prices.effective_stack(betting)


def play(spot: Spot) -> Policy:
    tree = Tree.grow(spot.betting, partial(_menu, spot.betting))
    return policy_at_the_root(
        uncharted.widened(spot), game.new_game(tree, spot.context.prizes), HANDS.astype(int)
    )


def _menu(root: Betting, betting: Betting) -> list[Action]:
    """To keep the tree small, one player at most joins the shark and those who are in the pot already."""
    legal, blind = betting.legal_actions(), betting.big_blind
    in_the_pot = len(root.entered | {root.to_act or 0})
    tokens = sum(betting.starting_stacks[seat] <= TOKEN * blind for seat in betting.entered)
    if betting is root:
        actions = game.usual_actions(root, len(root.stacks))
        if root.entered or legal.call < blind:
            actions = list(dict.fromkeys([legal.give_up, legal.stay, *actions, root.largest_raise()]))
    elif in_the_pot > 2:
        # In a crowd the others only call or fold, and no more than two call a raise.
        callers = sum(betting.bets[seat] == betting.bet for seat in betting.still_in)
        return list(dict.fromkeys([legal.give_up, *[legal.stay] * (callers < 3)]))
    else:
        actions = game.usual_actions(betting, max(in_the_pot + 1, 2 + min(tokens, 1)))
    is_first_raise = not raises_so_far(betting) or betting is root
    if is_first_raise and prices.effective_stack(betting) > PUSH_OR_FOLD * blind:
        return actions
    return [each for each in actions if each.kind != "raise" or each == betting.largest_raise()]
