"""Taking luck out of a hand's result, without moving its mean."""

from games.poker.engine.betting.rules import BOARD_SIZES, RIVER
from games.poker.engine.hand.state import HandState
from games.poker.engine.variants import HOLDEM
from games.poker.equity import Range
from games.poker.equity.calculator import calculate, of_hands
from games.poker.equity.combos import Floats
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
