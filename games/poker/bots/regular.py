"""A solid player: ranges by position, equity against what the action implies, pot odds, value bets
and bluffs.
"""

import numpy as np

from games.poker.bots import strength
from games.poker.bots.policy import Policy, above
from games.poker.bots.prices import effective_stack, in_position, live_blind, pot_odds
from games.poker.bots.reading import Reader, Spot
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.betting.rules import RIVER, Betting
from games.poker.engine.hand.state import Cards

OPENS = (0.45, 0.45, 0.43, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12, 0.11)
"""The share of hands to open, by the number of players still to act."""
HEADS_UP_OPENS = 0.82
SHORT_STACK = 12
"""In big blinds. With this or less it goes all-in or folds."""
_LAST_BLINDS = (PostKind.BIG_BLIND, PostKind.STRADDLE)


def regular(betting: Betting, board: Cards) -> Policy:
    return READER.read(betting, board)[1]


def play(spot: Spot) -> Policy:
    if spot.board:
        return _facing_a_bet(spot) if spot.betting.legal_actions().call else _checked_to(spot)
    return _facing_a_raise(spot) if spot.betting.bet > live_blind(spot.betting) else _unopened(spot)


READER = Reader(play, doubt=0.03)


def _unopened(spot: Spot) -> Policy:
    betting = spot.betting
    legal = spot.betting.legal_actions()
    rank = strength.starting_rank()
    blind = live_blind(betting)
    limpers = sum(turn.action.kind == "call" for turn in betting.turns)
    behind = len(betting.still_in) - 1 - limpers
    opens = HEADS_UP_OPENS if len(betting.stacks) == 2 else OPENS[min(behind, len(OPENS) - 1)]
    if effective_stack(betting) <= SHORT_STACK * blind:
        return Policy.in_order(
            [(betting.largest_raise(), above(-rank, -min(opens, 0.55) / (1 + limpers), 0.02))], legal.give_up
        )
    if not limpers:
        size = (3 if behind == 1 and len(betting.stacks) > 2 else 2.5) * blind
        return Policy.in_order([(legal.raise_near(size), above(-rank, -opens, 0.02))], legal.give_up)
    isolate = legal.raise_near((3 + limpers) * blind)
    limps = opens * (1.3 if legal.call < blind else 1)
    wishes = [
        (isolate, above(-rank, -0.55 * min(opens, 0.5), 0.02)),
        (legal.stay, above(-rank, -limps, 0.02)),
    ]
    return Policy.in_order(wishes, legal.give_up)


def _facing_a_raise(spot: Spot) -> Policy:
    betting = spot.betting
    legal = spot.betting.legal_actions()
    rank = strength.starting_rank()
    entered = betting.entered - {spot.seat}
    rivals = [spot.ranges[seat] for seat in entered] or spot.rivals
    share = strength.equity((), rivals)
    behind = len(betting.still_in) - 1 - len(entered)
    committed = 2 * betting.bet >= effective_stack(betting)
    # Weak hands, out of position, seldom collect all their equity.
    collected = 1.0 if committed else (0.98 if in_position(betting) else 0.88) - 0.22 * rank
    cold = not any(post.seat == spot.seat and post.kind in _LAST_BLINDS for post in betting.posts)
    needed = pot_odds(betting) + 0.012 * behind
    if cold and not committed:
        needed += 0.02
    value = above(share, (0.55 + 0.01 * behind) / len(rivals) ** 0.5, 0.015)
    calls = above(share * collected, needed, 0.01)
    bluffs = np.zeros_like(calls)
    if not committed and betting.bet <= 5 * live_blind(betting):
        bluffs = 0.3 * above(share * collected, needed - 0.025, 0.01) * (1 - calls)
    return Policy.in_order(
        [(sized(spot, 0.9 if in_position(betting) else 1.15), value + bluffs), (legal.stay, calls)],
        legal.give_up,
    )


def _checked_to(spot: Spot) -> Policy:
    betting, rivals = spot.betting, spot.rivals
    share = strength.equity(spot.board, rivals)
    made = strength.made_hands(spot.board).equity(rivals)
    river = betting.street == RIVER
    worth_a_bet = (0.72 if river else 0.64) - 0.06 * min(len(rivals) - 1, 2)
    value = above(share, worth_a_bet, 0.04) * (0.95 if river else 0.85)
    if river:
        bluffs = above(-share, -0.15, 0.05)
    else:
        bluffs = above(share - made, 0.1, 0.06) + 0.35 * above(-share, -0.3, 0.05)
    # One bluff for every two value bets on the river, and more before it, when bluffs can still improve.
    held = spot.ranges[spot.seat]
    room = (0.42 if river else 0.9) * (value @ held) / (bluffs * (1 - value) @ held + 1e-9) / len(rivals)
    bet = sized(spot, 0.55 if len(spot.board) == 3 else 0.7)
    return Policy.in_order(
        [(bet, value), (bet, np.minimum(bluffs * min(room, 0.8), 0.8))], betting.legal_actions().stay
    )


def _facing_a_bet(spot: Spot) -> Policy:
    betting = spot.betting
    legal = spot.betting.legal_actions()
    rivals = spot.rivals
    share = strength.equity(spot.board, rivals)
    made = strength.made_hands(spot.board).equity(rivals)
    river = betting.street == RIVER
    last_chips = river or legal.max_raise_to is None
    needed = pot_odds(betting)
    if not last_chips:
        needed += 0.03 if in_position(betting) else 0.06
    draws = np.zeros_like(share)
    if not last_chips and len(rivals) == 1:
        draws = 0.15 * above(share - made, 0.18, 0.05) * above(share, 0.3, 0.03)
    raises = above(share, 0.86, 0.03) if river else 0.7 * above(share, 0.8, 0.03)
    return Policy.in_order(
        [(sized(spot, 0.8), raises + draws), (legal.stay, above(share, needed, 0.025))], legal.give_up
    )


def sized(spot: Spot, share: float) -> Action:
    """A raise of this share of the pot, or all-in if little would be left."""
    action = spot.betting.pot_raise(share)
    is_most_of_the_stack = action.to > 0.45 * effective_stack(spot.betting) * (1.4 if spot.board else 1)
    return spot.betting.largest_raise() if is_most_of_the_stack else action
