"""A solid player: ranges by position, equity against what the action implies, pot odds, value bets
and bluffs.
"""

import numpy as np

from games.poker.bots import strength
from games.poker.bots.policy import Policy, above
from games.poker.bots.reading import Reader, Spot
from games.poker.engine.actions import BIG_BLIND, Action
from games.poker.engine.betting import RIVER, Betting
from games.poker.engine.play import Cards

OPENS = (0.45, 0.45, 0.43, 0.28, 0.22, 0.18, 0.15, 0.13, 0.12, 0.11)
"""The share of hands to open, by the number of players still to act."""
HEADS_UP_OPENS = 0.82
SHORT_STACK = 12
"""In big blinds. With this or less it goes all-in or folds."""


def regular(betting: Betting, board: Cards) -> Policy:
    return READER.read(betting, board)[1]


def play(spot: Spot) -> Policy:
    if spot.board:
        return _facing_a_bet(spot) if spot.betting.legal_actions().call else _checked_to(spot)
    return _facing_a_raise(spot) if spot.betting.bet > spot.betting.big_blind else _unopened(spot)


READER = Reader(play, doubt=0.03)


def _unopened(spot: Spot) -> Policy:
    betting, legal, rank = spot.betting, spot.betting.legal_actions(), strength.starting_rank()
    limpers = sum(turn.action.kind == "call" for turn in betting.turns)
    behind = len(betting.still_in) - 1 - limpers
    opens = HEADS_UP_OPENS if len(betting.stacks) == 2 else OPENS[min(behind, len(OPENS) - 1)]
    if effective_stack(spot) <= SHORT_STACK * betting.big_blind:
        return Policy.in_order(
            [(betting.largest_raise(), above(-rank, -min(opens, 0.55) / (1 + limpers), 0.02))], legal.give_up
        )
    if not limpers:
        size = (3 if behind == 1 and len(betting.stacks) > 2 else 2.5) * betting.big_blind
        return Policy.in_order([(legal.raise_near(size), above(-rank, -opens, 0.02))], legal.give_up)
    isolate = legal.raise_near((3 + limpers) * betting.big_blind)
    limps = opens * (1.3 if legal.call < betting.big_blind else 1)
    wishes = [
        (isolate, above(-rank, -0.55 * min(opens, 0.5), 0.02)),
        (legal.stay, above(-rank, -limps, 0.02)),
    ]
    return Policy.in_order(wishes, legal.give_up)


def _facing_a_raise(spot: Spot) -> Policy:
    betting, legal, rank = spot.betting, spot.betting.legal_actions(), strength.starting_rank()
    entered = betting.entered - {spot.seat}
    rivals = [spot.ranges[seat] for seat in entered] or spot.rivals
    share, behind = strength.equity((), rivals), len(betting.still_in) - 1 - len(entered)
    committed = 2 * betting.bet >= effective_stack(spot)
    # Weak hands, out of position, seldom collect all their equity.
    collected = 1.0 if committed else (0.98 if in_position(spot) else 0.88) - 0.22 * rank
    cold = not any(post.seat == spot.seat and post.kind == BIG_BLIND for post in betting.posts)
    needed = pot_odds(spot) + 0.012 * behind + 0.02 * cold * (not committed)
    value = above(share, (0.55 + 0.01 * behind) / len(rivals) ** 0.5, 0.015)
    calls = above(share * collected, needed, 0.01)
    bluffs = (
        0.0
        if committed or betting.bet > 5 * betting.big_blind
        else 0.3 * above(share * collected, needed - 0.025, 0.01) * (1 - calls)
    )
    return Policy.in_order(
        [(sized(spot, 0.9 if in_position(spot) else 1.15), value + bluffs), (legal.stay, calls)],
        legal.give_up,
    )


def _checked_to(spot: Spot) -> Policy:
    betting, rivals = spot.betting, spot.rivals
    share, made = strength.equity(spot.board, rivals), strength.made_hands(spot.board).equity(rivals)
    river = betting.street == RIVER
    value = above(share, (0.72 if river else 0.64) - 0.06 * min(len(rivals) - 1, 2), 0.04) * (
        0.95 if river else 0.85
    )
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
    betting, legal, rivals = spot.betting, spot.betting.legal_actions(), spot.rivals
    share, made = strength.equity(spot.board, rivals), strength.made_hands(spot.board).equity(rivals)
    last_chips = betting.street == RIVER or legal.max_raise_to is None
    needed = pot_odds(spot) + (0 if last_chips else 0.03 if in_position(spot) else 0.06)
    draws = (
        0.0
        if last_chips or len(rivals) > 1
        else 0.15 * above(share - made, 0.18, 0.05) * above(share, 0.3, 0.03)
    )
    raises = above(share, 0.86 if betting.street == RIVER else 0.8, 0.03) * (
        1 if betting.street == RIVER else 0.7
    )
    return Policy.in_order(
        [(sized(spot, 0.8), raises + draws), (legal.stay, above(share, needed, 0.025))], legal.give_up
    )


def effective_stack(spot: Spot) -> int:
    """The most that the player can win or lose on this street."""
    betting = spot.betting
    totals = {seat: betting.stacks[seat] + betting.bets[seat] for seat in betting.still_in}
    return min(totals.pop(spot.seat), max(totals.values()))


def in_position(spot: Spot) -> bool:
    entered = spot.betting.entered
    return spot.seat >= max(entered, default=0)


def pot_odds(spot: Spot) -> float:
    """The call as a share of the pot that the player could win."""
    betting, call = spot.betting, spot.betting.legal_actions().call
    stake = betting.put_in[spot.seat] + call
    return call / (call + betting.dead + sum(min(chips, stake) for chips in betting.put_in))


def sized(spot: Spot, share: float) -> Action:
    """A raise of this share of the pot, or all-in if little would be left."""
    action = spot.betting.pot_raise(share)
    return (
        spot.betting.largest_raise()
        if action.to > 0.45 * effective_stack(spot) * (1.4 if spot.board else 1)
        else action
    )
