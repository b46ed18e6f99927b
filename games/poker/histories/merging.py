"""Adding up copies of one hand, each of which may know cards that the others do not."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import reduce

from games.poker.engine.hand.events import UNKNOWN, CardNames, HoleCards, Show
from games.poker.histories.history import HandHistory


def merged(copies: Sequence[HandHistory]) -> HandHistory:
    """The first copy, with all that the others add. Where they contradict it, it stands."""
    return reduce(_with, copies)


def know_the_same(first: HandHistory, second: HandHistory) -> bool:
    return _knowledge(first) == _knowledge(second)


def _knowledge(hand: HandHistory) -> tuple[object, ...]:
    known = {seat: {*cards} for seat, cards in hand.cards.items()}
    return (
        known,
        _maybe_yours(hand, _dealt(hand)),
        hand.you,
        {*hand.your_cards},
        {*hand.not_holders},
        None in hand.nets,
    )


def _with(hand: HandHistory, other: HandHistory) -> HandHistory:
    if None in hand.nets and None not in other.nets:
        hand, other = replace(other, you=other.you if hand.you is None else hand.you), hand
    dealt = _dealt(other)
    if not hand.your_cards:
        hand = replace(hand, your_cards=other.your_cards, not_holders=other.not_holders)
    elif {*hand.your_cards} == {*other.your_cards}:
        hand = replace(hand, not_holders=sorted({*hand.not_holders, *other.not_holders}))
    elif (seat := _holder(other)) is not None:  # It is another player's log.
        dealt[seat] = other.your_cards

    news = (dealt.keys() - hand.cards.keys()) | (_maybe_yours(hand, dealt) - _dealt(hand).keys())
    for seat in sorted(news):
        hand = hand.with_cards(seat, dealt[seat])
    for seat, cards in other.cards.items():
        if seat not in hand.cards and hand.could_hold(seat, cards):
            hand = replace(hand, events=[*hand.events, Show(seat, cards)])
    if hand.you is None and other.you is not None:
        hand = hand.played_by(other.you)
    return hand


def _dealt(hand: HandHistory) -> dict[int, CardNames]:
    """By seat, the cards that are known from the deal, and not only from being shown."""
    deals = (event for event in hand.events if isinstance(event, HoleCards))
    return {deal.seat: deal.cards for deal in deals if UNKNOWN not in deal.cards}


def _maybe_yours(hand: HandHistory, seats: Iterable[int]) -> set[int]:
    """Only for your own cards does it matter how they are known: the leak report needs those of the deal."""
    return {seat for seat in seats if hand.you in (None, seat)}


def _holder(hand: HandHistory) -> int | None:
    """The seat that held `your_cards`, if only one can have."""
    if not hand.your_cards:
        return None
    seats = [
        seat
        for seat in range(len(hand.names))
        if seat not in hand.not_holders and hand.could_hold(seat, hand.your_cards)
    ]
    return seats[0] if len(seats) == 1 else None
