"""Bots with no judgement, to measure others against, and the beginner."""

from games.poker.bots import strength
from games.poker.bots.policy import Policy, above
from games.poker.engine.betting import Betting
from games.poker.engine.play import Cards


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


def casual(betting: Betting, board: Cards) -> Policy:
    """Sees many flops, calls with any pair or draw, bets what it has, and never asks what the others hold."""
    legal = betting.legal_actions()
    if not board:
        good, blinds = 1 - strength.starting_rank(), legal.call / betting.big_blind
        plays = 0.62 if blinds <= 1 else 0.42 if blinds <= 5 else 0.2 if blinds <= 15 else 0.09
        raises = 0.1 if betting.bet <= betting.big_blind else 0.025
        wishes = [
            (betting.pot_raise(0.7), 0.8 * above(good, 1 - raises, 0.02)),
            (legal.stay, above(good, 1 - plays, plays / 4)),
        ]
        return Policy.in_order(wishes, legal.give_up)

    hope, price = strength.equity(board, [strength.ANY_TWO]), legal.call / (betting.pot + legal.call)
    if not legal.call:
        return Policy.in_order([(betting.pot_raise(0.5), 0.07 + 0.65 * above(hope, 0.72, 0.08))], legal.stay)
    wishes = [
        (betting.pot_raise(0.4), 0.5 * above(hope, 0.92, 0.03)),
        (legal.stay, above(hope, 0.33 + 0.6 * price, 0.08)),
    ]
    return Policy.in_order(wishes, legal.give_up)
