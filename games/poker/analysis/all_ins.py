"""What known hands are worth with cards to come, and how far an all-in's result was luck."""

from collections.abc import Sequence

from games.poker.engine.hand.events import (
    CASHED_OUT,
    UNKNOWN,
    CardNames,
    PaymentKind,
    PotPaid,
    Rake,
    SidePayment,
)
from games.poker.engine.hand.log import shares_of_boards
from games.poker.engine.hand.replay import chips_after
from games.poker.equity.calculator import of_hands
from games.poker.histories.cards import CARDS
from games.poker.histories.history import HandHistory
from games.poker.histories.verdict import pots_of


def equities(hands: Sequence[CardNames], boards: Sequence[CardNames]) -> list[float]:
    """Each hand's exact share of a pot that is divided among these boards, as far as each is dealt."""
    held = [tuple(CARDS[card] for card in cards) for cards in hands]
    dealt = [tuple(CARDS[card] for card in board) for board in boards]
    return shares_of_boards(held, dealt, of_hands)


def luck_of(hand: HandHistory, seats: Sequence[int], dealt: int) -> dict[int, float]:
    """What each all-in seat won beyond its equity when the betting ended, with `dealt` cards on each board.

    Every pot bears its share of the rake, and a cash-out is a result too.
    """
    cards, boards = hand.cards, [board[:dealt] for board in hand.boards]
    if any(seat not in cards for seat in seats) or None in hand.nets:
        return {}
    if any(UNKNOWN in board for board in boards):
        return {}
    luck, rake = dict.fromkeys(seats, 0.0), 0
    for event in hand.events:
        if isinstance(event, Rake) and event.kind != CASHED_OUT:
            rake += event.amount
        elif isinstance(event, SidePayment) and event.kind == PaymentKind.CASH_OUT and event.seat in luck:
            luck[event.seat] += event.amount
        elif isinstance(event, PotPaid):
            for seat, amount in event.awards:
                luck[seat] += amount
    pots = pots_of(chips_after(hand.stacks, hand.events))
    kept = 1 - rake / max(sum(pot.amount for pot in pots), 1)
    for pot in pots:
        shares = equities([cards[seat] for seat in pot.eligible], boards) if len(pot.eligible) > 1 else [1]
        for seat, share in zip(pot.eligible, shares, strict=True):
            luck[seat] -= share * pot.amount * kept
    return luck
