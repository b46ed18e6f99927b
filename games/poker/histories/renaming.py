"""The events of a hand under other names. Only a pot's reason, in a hand played here, holds any."""

from collections.abc import Sequence
from dataclasses import replace

from games.kit.cards import Card
from games.kit.notation import parse_cards
from games.poker.engine.hand.events import (
    Board,
    CardNames,
    ExplainedPot,
    HandEvent,
    Show,
)
from games.poker.engine.text.pots import why_paid
from games.poker.engine.variants import Variant


def renamed(events: Sequence[HandEvent], names: Sequence[str], variant: Variant) -> list[HandEvent]:
    """The events with each reason worked out again. Replacing text would not do: a name may be “Flush”."""

    def reason(pot: ExplainedPot) -> str:
        shown = {event.seat: _cards(event.cards) for event in events if isinstance(event, Show)}
        boards = {event.run: event.cards for event in events if isinstance(event, Board)}
        board = _cards(boards.get(pot.run or 0, ()))
        return why_paid(names, pot.eligible, dict(pot.awards), shown=shown, board=board, variant=variant)

    return [
        replace(event, reason=reason(event)) if isinstance(event, ExplainedPot) else event for event in events
    ]


def _cards(cards: CardNames) -> Sequence[Card]:
    return parse_cards(" ".join(cards))
