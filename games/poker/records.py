"""Tables, kept hands and imports as plain values: what the repository takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from games.poker.bots.habits.notes import Notebook
from games.poker.engine.table.config import Blinds
from games.poker.engine.table.player import LedgerLine
from games.poker.engine.table.rules import Table
from games.poker.engine.tournament.online import Hold
from games.poker.histories import Skipped
from games.poker.histories.history import HandHistory

LONGEST_TAG = 30


class Chore(StrEnum):
    """What an import has left to do, beside reading its pieces. The values are stored."""

    NONE = ""
    NAMING = "naming"
    DELETING = "deleting"


class Link(NamedTuple):
    id: str
    names_hidden: bool


@dataclass(frozen=True)
class Kept:
    """A hand as its keeper may see it."""

    number: int
    hand: HandHistory
    saved: str | None
    """The saved game, for a hand that was played here."""
    link: Link | None
    note: str = ""
    tags: Sequence[str] = ()


class DrillAnswer(NamedTuple):
    """The last answer to one question of a drill."""

    question: str
    is_right: bool
    turn: int


class HandPage(NamedTuple):
    hands: Sequence[Kept]
    number: int
    pages: int
    total: int


@dataclass(frozen=True)
class Import:
    """One upload, and how far its reading has got."""

    id: str
    visitor: int
    title: str
    created: datetime
    found: int | None
    """None if the upload broke off."""
    added: int
    known: int
    skipped: int
    disputed: int
    skips: Sequence[Skipped]
    """The first of them."""
    untold: int
    """The hands that do not say which player is you."""
    you: Sequence[str]
    likely_you: str
    you_are_absent: bool
    """Whether you have said that you are none of its players."""
    chore: Chore
    run: str

    @property
    def unread(self) -> int:
        return (self.found or 0) - self.added - self.known - self.skipped

    @property
    def finished(self) -> bool:
        return not (self.unread or self.chore)

    @property
    def being_deleted(self) -> bool:
        return self.chore is Chore.DELETING

    @property
    def asks(self) -> bool:
        """Whether it waits to be told which player is you."""
        return bool(self.untold and not (self.you or self.you_are_absent or self.chore))


class Pace(StrEnum):
    """How quickly bots move, at a table with one person."""

    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    INSTANT = "instant"


class HandLink(NamedTuple):
    """A hand in its table's log."""

    id: str
    number: int
    text: str


@dataclass(frozen=True)
class TournamentNote:
    """What a table was last told by its tournament."""

    id: str
    level_ends: float | None
    """As a timestamp. None in the last level, and while the timer is stopped."""
    next_blinds: Blinds | None
    hold: Hold | None
    players_left: int
    is_hand_for_hand: bool
    prizes: tuple[float, ...] = ()
    """Those still to be won, in per cent, once this is the only table and nobody else can enter."""


@dataclass
class LiveTable:
    """A table in play: all that is stored between its moves."""

    table: Table
    chosen_pace: Pace = Pace.NORMAL
    last_hand: HandLink | None = None
    notice: str = ""
    """What the players are told of a fault, until the next hand ends."""
    news: list[str] = field(default_factory=list)
    """The latest comings, goings and timeouts since this hand was dealt."""
    tournament: TournamentNote | None = None
    notebook: Notebook[int] = field(default_factory=Notebook)
    """What the shark has learnt of the players, by their places in `table.players`."""

    @property
    def pace(self) -> Pace:
        return self.chosen_pace if self.table.has_one_person or self.tournament else Pace.NORMAL


class ClosedTable(NamedTuple):
    ledger: Sequence[LedgerLine]
    log: Sequence[HandLink | str]
    """Hands and notes, the oldest first."""
    decimals: int
    tournament: str = ""
    """The id of the one that it was part of."""
