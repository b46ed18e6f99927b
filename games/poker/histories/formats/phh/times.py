"""The fields that say when a hand was played."""

from collections.abc import Iterator, Mapping
from datetime import time
from typing import Any

from games.poker.histories import dates
from games.poker.histories.history import HandHistory

UNKNOWN_ZONE = "local"
"""Our abbreviation for a zone that is not known. With none at all, the format takes a time for UTC."""


def read(fields: Mapping[str, Any]) -> dates.When:
    parts = {name: fields[name] for name in ("year", "month", "day") if name in fields}
    if isinstance(fields.get("time"), time):
        parts["time"] = fields["time"].isoformat()
    try:
        start = dates.earliest(parts)
    except (KeyError, TypeError, ValueError, OverflowError):
        return dates.When()
    whole = dates.parts_of(start)
    return dates.When(
        played=start if "month" in parts and "day" in parts else None,
        partial_date={} if len(parts) == len(whole) else {name: whole[name] for name in parts},
        time_zone=_zone(fields.get("time_zone")),
        time_zone_abbreviation=_zone(fields.get("time_zone_abbreviation")),
    )


def _zone(value: object) -> str:
    return value if isinstance(value, str) and value != UNKNOWN_ZONE else ""


def zone_fields(hand: HandHistory) -> Iterator[tuple[str, str]]:
    """The fields to write for the hand's zone, each with its text."""
    if hand.time_zone:
        yield "time_zone", hand.time_zone
        if hand.time_zone_abbreviation:
            yield "time_zone_abbreviation", hand.time_zone_abbreviation
    elif hand.zone == dates.UTC:  # It is an IANA name too, and PokerKit warns of the other field.
        yield "time_zone", dates.UTC
    elif "time" in hand.date_parts:
        yield "time_zone_abbreviation", hand.zone or UNKNOWN_ZONE
