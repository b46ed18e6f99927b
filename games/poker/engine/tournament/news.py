"""What happens in a tournament, beside its hands."""

from dataclasses import dataclass
from enum import Enum, auto

from games.poker.engine.table.config import Blinds


@dataclass(frozen=True)
class Registered:
    name: str


@dataclass(frozen=True)
class Withdrew:
    name: str


@dataclass(frozen=True)
class Rebought:
    name: str


@dataclass(frozen=True)
class KnockedOut:
    name: str
    place: int | None
    """None while more players may enter."""


@dataclass(frozen=True)
class Moved:
    name: str
    table: int
    seat: int


@dataclass(frozen=True)
class TableBroken:
    table: int


@dataclass(frozen=True)
class LevelBegan:
    number: int
    blinds: Blinds | None
    """None for a break."""


class Announcement(Enum):
    PAUSED = auto()
    RESUMED = auto()
    ABANDONED = auto()
    HAND_FOR_HAND = auto()
    STRUCTURE_CHANGED = auto()
    SEATS_DRAWN = auto()
    ENDED_EARLY = auto()


News = Registered | Withdrew | Rebought | KnockedOut | Moved | TableBroken | LevelBegan | Announcement
