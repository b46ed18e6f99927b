"""Bots with no judgement, to measure others against, and the beginner."""

from collections.abc import Callable

from games.poker.bots import strength
from games.poker.bots.policy import Mix, Policy, Strategy, Wishes, above, mix_in_order
from games.poker.bots.prices import live_blind
from games.poker.bots.sampled.showdowns import showdowns
from games.poker.bots.sampled.starting import starting_rank
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import Cards, View
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import COMBOS, Floats


def always_call(betting: Betting, board: Cards) -> Policy:
    return Policy.in_order([], betting.legal_actions().stay)


def always_raise(betting: Betting, board: Cards) -> Policy:
    return Policy.in_order([], betting.pot_raise(1))


def always_minimum_raise(betting: Betting, board: Cards) -> Policy:
    return Policy.in_order([], betting.pot_raise(0))


def always_all_in(betting: Betting, board: Cards) -> Policy:
    return Policy.in_order([], betting.largest_raise())


def at_random(betting: Betting, board: Cards) -> Policy:
    legal = betting.legal_actions()
    return Policy.in_order(
        [(legal.give_up, 1 / 4), (betting.pot_raise(0.5), 1 / 3), (betting.pot_raise(1), 1 / 2)], legal.stay
    )


def without_looking(strategy: Strategy) -> Callable[[View], Mix]:
    """A strategy that is the same for all cards can play any game."""
    return lambda view: strategy(view.betting, ()).of(COMBOS[0])


def casual(betting: Betting, board: Cards) -> Policy:
    """Sees many flops, calls with any pair or draw, bets what it has, and never asks what the others hold."""
    if board:
        wishes = _casual_after_the_flop(betting, strength.equity(board, [strength.ANY_TWO]))
    else:
        wishes = _casual_before_the_flop(betting, 1 - strength.starting_rank())
    return Policy.in_order(wishes, betting.legal_actions().give_up)


def casual_by_sampling(view: View) -> Mix:
    """The same player, in Omaha or with two boards."""
    if view.board:
        wishes = _casual_after_the_flop(view.betting, showdowns(view).against_any_hand)
    elif view.variant is HOLDEM:
        return casual(view.betting, ()).of(view.cards)
    else:
        wishes = _casual_before_the_flop(view.betting, 1 - starting_rank(view.cards))
    return mix_in_order(wishes, view.betting.legal_actions().give_up)


def _casual_before_the_flop(betting: Betting, good: Floats | float) -> Wishes:
    """`good` is the share of hands that are worse."""
    legal, blind = betting.legal_actions(), live_blind(betting)
    blinds = legal.call / blind
    plays = 0.62 if blinds <= 1 else 0.42 if blinds <= 5 else 0.2 if blinds <= 15 else 0.09
    raises = 0.1 if betting.bet <= blind else 0.025
    return [
        (betting.pot_raise(0.7), 0.8 * above(good, 1 - raises, 0.02)),
        (legal.stay, above(good, 1 - plays, plays / 4)),
    ]


def _casual_after_the_flop(betting: Betting, hope: Floats | float) -> Wishes:
    """`hope` is the equity against one random hand."""
    legal = betting.legal_actions()
    if not legal.call:
        return [(betting.pot_raise(0.5), 0.07 + 0.65 * above(hope, 0.72, 0.08))]
    price = legal.call / (betting.pot + legal.call)
    return [
        (betting.pot_raise(0.4), 0.5 * above(hope, 0.92, 0.03)),
        (legal.stay, above(hope, 0.33 + 0.6 * price, 0.08)),
    ]
