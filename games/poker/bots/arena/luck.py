"""Taking luck out of a hand's result, without moving its mean."""

import numpy as np

from games.poker.bots import prices, strength
from games.poker.bots.policy import Policy
from games.poker.engine.betting.actions import FOLD, Action
from games.poker.engine.betting.rules import BOARD_SIZES, RIVER
from games.poker.engine.hand.state import HandState
from games.poker.engine.ranking.masks import mask_of
from games.poker.engine.variants import HOLDEM
from games.poker.equity import Range
from games.poker.equity.calculator import calculate, of_hands
from games.poker.equity.combos import Floats, weights_met, without
from games.poker.equity.question import Question


def fair_stack(play: HandState, seat: int, ranges: Floats) -> float:
    """The seat's final stack, averaged over all that could lie behind the same action, for less noise.

    That is every board after an all-in, and at a Hold'em showdown of two, all holdings that would have
    played so.
    """
    betting = play.betting
    if len(betting.still_in) == 1 or seat not in betting.still_in:
        return play.ending().stacks[seat]
    is_holdem = play.variant is HOLDEM
    if not is_holdem and betting.street == RIVER:
        return play.ending().stacks[seat]
    pots, returned = betting.pots()
    stack = float(betting.stacks[seat] + returned.get(seat, 0))
    for pot in (pot for pot in pots if seat in pot.eligible):
        dead = [card for other, hand in enumerate(play.hands) if other not in pot.eligible for card in hand]
        hands = [play.hands[each] for each in pot.eligible]
        board = play.board[: BOARD_SIZES[betting.street]]
        if is_holdem and len(hands) == len(betting.still_in) == 2 and (board or not dead):
            held = [Range(ranges[each] / ranges[each].max()) for each in pot.eligible]
            shares = [player.equity for player in calculate(Question(held, board, dead), 0).players]
        else:
            shares = of_hands(hands, board, dead) if len(hands) > 1 else [1]
        stack += pot.amount * shares[pot.eligible.index(seat)]
    return stack


def luck_of_answer(play: HandState, seat: int, ranges: Floats, policy: Policy, action: Action) -> float:
    """What the seat gained by a bet being answered just so, and not as it is on average. Its mean is 0.

    It is for two players, one of whom faces a bet. A hand that goes on is valued as if it were checked down.
    """
    betting, actor = play.betting, play.betting.to_act
    call = betting.legal_actions().call
    if len(betting.still_in) != 2 or seat not in betting.still_in or actor is None or not call:
        return 0
    [other] = set(betting.still_in) - {actor}
    board = play.board[: BOARD_SIZES[betting.street]]
    folded = [card for each, hand in enumerate(play.hands) if each not in betting.still_in for card in hand]
    own, theirs = without(ranges[[actor, other]], mask_of([*board, *folded]))
    weights = policy.chances * own * weights_met(theirs)
    gains = strength.equity(board, [theirs / theirs.max()]) * call / prices.pot_odds(betting) - call
    totals = np.array([each != FOLD for each in policy.actions]) * (weights @ gains)
    taken = policy.actions.index(action)
    luck = float(totals[taken] / weights[taken].sum() - totals.sum() / weights.sum())
    return luck if actor == seat else -luck
