"""`regular`, from its own cards: it plays good hands by position, and reads a bet as a sign of strength."""

import numpy as np

from games.poker.bots import prices
from games.poker.bots.policy import Mix, above, mix_in_order
from games.poker.bots.regular import regular as with_one_board
from games.poker.bots.sampled.showdowns import Showdowns, showdowns
from games.poker.bots.sampled.starting import starting_rank
from games.poker.engine.betting.rules import RIVER, Betting, Turn
from games.poker.engine.hand.state import View
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import Floats

OPENS = (0.5, 0.5, 0.48, 0.32, 0.25, 0.2, 0.17, 0.15, 0.13)
"""The share of Omaha hands to open, by the number of players still to act."""
HEADS_UP_OPENS = 0.85
RAISERS_RANKS = (0.16, 0.05, 0.02)
"""The rank of a typical hand for the first raise before the flop, the second, and any later one."""
CALLERS_RANK = 0.25


def regular(view: View) -> Mix:
    betting = view.betting
    if view.board:
        return _facing_a_bet(view) if betting.legal_actions().call else _checked_to(view)
    if view.variant is HOLDEM:
        return with_one_board(betting, ()).of(view.cards)
    rank = starting_rank(view.cards)
    is_raised = betting.bet > prices.live_blind(betting)
    return _facing_a_raise(betting, rank) if is_raised else _unopened(betting, rank)


def _unopened(betting: Betting, rank: float) -> Mix:
    legal = betting.legal_actions()
    limpers = sum(turn.action.kind == "call" for turn in betting.turns)
    behind = len(betting.still_in) - 1 - limpers
    opens = HEADS_UP_OPENS if len(betting.stacks) == 2 else OPENS[min(behind, len(OPENS) - 1)]
    raises = 0.6 * min(opens, 0.6) if limpers else opens
    wishes = [(betting.pot_raise(1), above(-rank, -raises, 0.02)), (legal.stay, above(-rank, -opens, 0.02))]
    return mix_in_order(wishes if limpers else wishes[:1], legal.give_up)


def _facing_a_raise(betting: Betting, rank: float) -> Mix:
    legal = betting.legal_actions()
    theirs, raises = {}, 0
    for turn in betting.turns:
        if turn.action.kind == "raise":
            theirs[turn.seat] = RAISERS_RANKS[min(raises, len(RAISERS_RANKS) - 1)]
            raises += 1
        else:
            theirs.setdefault(turn.seat, CALLERS_RANK)
    # Heads-up, everybody plays far more hands.
    looser = 2.2 if len(betting.stacks) == 2 else 1
    rivals = [_odds(looser * theirs[seat]) for seat in betting.entered if seat != betting.to_act] or [1]
    share = _odds(rank) / (_odds(rank) + sum(rivals))

    # Weak hands, out of position, seldom collect all their equity.
    is_committed = 2 * betting.bet >= prices.effective_stack(betting)
    collected = 1.0 if is_committed else (1.0 if prices.in_position(betting) else 0.92) - 0.2 * rank
    still_to_act = len(betting.still_in) - 1 - len(rivals)
    wishes = [
        (betting.pot_raise(1), above(_odds(rank) / max(rivals), 1.18, 0.03)),
        (legal.stay, above(share * collected, prices.pot_odds(betting) + 0.015 * still_to_act, 0.01)),
    ]
    return mix_in_order(wishes, legal.give_up)


def _odds(rank: float) -> float:
    """About how often a hand beats a middling one, to 1. Omaha hands run close: even aces are 2 to 1."""
    return float(((1 - rank) / rank) ** 0.15)


def _checked_to(view: View) -> Mix:
    betting, rivals = view.betting, len(view.betting.still_in) - 1
    share, river = _equity(view), betting.street == RIVER
    value = above(share, (0.72 if river else 0.6) - 0.06 * min(rivals - 1, 2), 0.04)
    # A bluff must make every rival fold, and with two boards somebody nearly always has a part of one.
    bluffs = 0.2 * above(-share, -0.12 if river else -0.3, 0.05) * (rivals == 1 and not view.second_board)
    return mix_in_order([(betting.pot_raise(0.75), 0.95 * value + bluffs)], betting.legal_actions().stay)


def _facing_a_bet(view: View) -> Mix:
    betting, legal = view.betting, view.betting.legal_actions()
    share, river = _equity(view), betting.street == RIVER
    needed = prices.pot_odds(betting)
    if not river and legal.max_raise_to is not None:
        needed += 0.03 if prices.in_position(betting) else 0.06
    wishes = [
        (betting.pot_raise(1), above(share, 0.87 if river else 0.68, 0.03)),
        (legal.stay, above(share, needed, 0.025)),
    ]
    return mix_in_order(wishes, legal.give_up)


def _equity(view: View) -> float:
    """Against the hands with which the others would have played as they have since the flop."""
    betting, sample = view.betting, showdowns(view)
    rivals = {seat: np.ones_like(sample.standing) for seat in betting.still_in if seat != view.seat}
    raised_on = set()
    for turn in betting.turns:
        if turn.street and turn.seat in rivals:
            likelihood = _likelihood(sample, turn, faced_a_bet=turn.street in raised_on)
            # Hands are judged on the board as it is now, of which an earlier street says less.
            rivals[turn.seat] *= likelihood if turn.street == betting.street else np.sqrt(likelihood)
            rivals[turn.seat] /= rivals[turn.seat].max()
        if turn.action.kind == "raise":
            raised_on.add(turn.street)
    return sample.equity([weights + 1e-6 for weights in rivals.values()])


def _likelihood(sample: Showdowns, turn: Turn, *, faced_a_bet: bool) -> Floats:
    """How likely each sampled hand is to do this. None is ruled out, since people bluff and slow-play."""
    if turn.action.kind == "check":
        return 1 - 0.65 * above(sample.standing, 0.72, 0.12)
    if turn.action.kind == "call":
        return 0.1 + above(sample.standing, 0.4, 0.2)
    return (
        0.03 + above(sample.standing, 0.9, 0.06) if faced_a_bet else 0.12 + above(sample.standing, 0.7, 0.12)
    )
