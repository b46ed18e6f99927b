"""Saved games as plain values: all that crosses the repository's edge."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum

from games.lobby.records import Json


class Audience(StrEnum):
    ALL = "all"
    SEAT = "seat"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Event:
    """One entry of a round log."""

    kind: str
    data: Json
    audience: Audience = Audience.ALL
    seat: int | None = None


@dataclass(frozen=True)
class Result:
    """What lists show and filter on. It holds only what every spectator saw."""

    text: str
    winners: Sequence[str] = ()
    winning_hand: str = ""
    preview: Json | None = None
    """What the game's `preview.html` draws."""
    scores: Sequence[int | None] = field(default=(), compare=False)
    """Each seat's final score, in a game whose scores can be compared with another's."""


@dataclass(frozen=True)
class Draft:
    """A game about to be saved."""

    game: str
    kind: str
    format_version: int
    title: str
    names: Sequence[str]
    setup: Json
    """Anyone who has the address may read it."""
    log: Sequence[Event]
    result: Result
    id: str = ""
    """Given only when something else must link to the game before it is saved."""
    visitors: Sequence[int | None] = ()
    """Who sat in each seat."""


@dataclass(frozen=True)
class SaveRequest:
    """Who is saving. A second save with the same `idempotency_key` gives the first one's game."""

    visitor: int
    title: str = ""
    idempotency_key: str | None = None
    club: int | None = None
    """The club that a game to be played is started from."""


@dataclass(frozen=True)
class Summary:
    id: str
    game: str
    kind: str
    title: str
    players: int
    result: Result
    created: datetime
    in_play: bool


@dataclass(frozen=True)
class Record:
    """A saved game as one reader may see it."""

    summary: Summary
    format_version: int
    names: Sequence[str]
    setup: Json
    log: Sequence[Event]
    mine: bool
    may_rename: bool


@dataclass(frozen=True)
class Filters:
    search: str = ""
    game: str = ""
    winning_hand: str = ""
    players: int | None = None
    days: int | None = None
    kind: str = ""


@dataclass(frozen=True)
class Page:
    games: Sequence[Summary]
    number: int
    pages: int
    total: int
