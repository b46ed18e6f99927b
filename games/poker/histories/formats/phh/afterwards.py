"""Our own field `_afterwards`: cards turned up once a hand was over, which the format cannot hold.

Each entry is a show, such as `p2 Ah??`, or the cards that would have come, such as `d 9h3d`.
"""

import re
from collections.abc import Sequence

from games.kit.words import quote
from games.poker.engine.hand.events import UNKNOWN, HandEvent, Show, Undealt
from games.poker.histories.builder import HandBuilder
from games.poker.histories.cards import read_cards
from games.poker.histories.history import Unreadable

FIELD = "_afterwards"
_ENTRY = re.compile(r"(?:p([1-9]|10)|d) (\S{2,10})")


def write(events: Sequence[HandEvent]) -> list[str]:
    return [
        f"p{event.seat + 1} {''.join(event.cards)}"
        if isinstance(event, Show)
        else f"d {''.join(event.cards)}"
        for event in events
        if isinstance(event, Show | Undealt)
    ]


def read(entries: Sequence[object], builder: HandBuilder) -> list[HandEvent]:
    """The events, once their cards are checked against the hand's."""
    dealt, events = builder.dealt, list[HandEvent]()
    for entry in entries:
        if not (found := _ENTRY.fullmatch(str(entry))):
            raise _wrong(entry)
        cards = list(read_cards(found[2]))
        if found[1]:
            seat = int(found[1]) - 1
            if seat >= len(builder.names) or len(cards) != builder.variant.hole_cards:
                raise _wrong(entry)
            dealt.hole(seat, cards)
            events.append(Show(seat, cards))
        elif UNKNOWN in cards or len(dealt.boards[0]) + len(cards) != 5:
            raise _wrong(entry)
        else:
            events.append(Undealt(0, dealt.take(cards)))
    return events


def _wrong(entry: object) -> Unreadable:
    return Unreadable(f"The field “{FIELD}” has {quote(entry)}, which does not fit this hand.")
