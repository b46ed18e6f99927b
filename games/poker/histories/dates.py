"""When a hand was played. A PHH file may give only some of the year, month, day and time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime, time
from typing import Any

DateParts = Mapping[str, Any]
"""`year`, and any of `month`, `day` and `time`. The time is text, as in `07:05:09`."""

PARTS = ("year", "month", "day", "time")
UTC = "UTC"


@dataclass(frozen=True, kw_only=True)
class When:
    """What a file says of when a hand was played. `HandHistory` describes the fields."""

    played: datetime | None = None
    time_zone: str = ""
    time_zone_abbreviation: str = ""
    partial_date: DateParts = field(default_factory=dict)


def parts_of(moment: datetime) -> DateParts:
    return {"year": moment.year, "month": moment.month, "day": moment.day, "time": moment.time().isoformat()}


def earliest(parts: DateParts) -> datetime:
    """The first moment that fits the parts."""
    day = datetime(parts["year"], parts.get("month", 1), parts.get("day", 1))
    return datetime.combine(day, time.fromisoformat(parts.get("time", "00:00")))


def known(parts: DateParts) -> int:
    """How many parts are given, from the year down to the first gap."""
    for count, name in enumerate(PARTS):
        if name not in parts:
            return count
    return len(PARTS)


def write_date(parts: DateParts) -> str:
    """As much as is known, in the style of ISO 8601: `2009`, `2009-07`, up to `2009-07-01 00:02:58`."""
    if not parts:
        return ""
    moment = earliest(parts)
    by_parts_known = {1: f"{moment.year:04}", 2: f"{moment.year:04}-{moment.month:02}", 3: str(moment.date())}
    return by_parts_known.get(known(parts), str(moment))
