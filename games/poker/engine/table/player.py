"""Somebody who has sat at a table."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


class Entry(Enum):
    """When a seated player is dealt in."""

    PLAYING = auto()
    NEW = auto()
    """At once, unless they sit on the button or between it and the big blind."""
    RETURNING = auto()
    """At their big blind."""


@dataclass(eq=False)
class Player:
    """One line of the ledger. It stays after they leave, and they find their stack if they return."""

    name: str
    owner: int | None
    """A number by which a person is known when they return. A bot has none."""
    bot: str
    table_seat: int | None
    """None once they have left."""
    stack: int
    """As of the end of the last hand."""
    bought: int
    sitting_out: bool = False
    entry: Entry = Entry.NEW
    mucks: bool = True
    """Whether a losing hand is thrown away unseen."""
    checks_or_folds: bool = False
    """Asked for in advance, for their next turn."""
    place: int | None = None
    """In a tournament, once it is known."""
    will_call: int | None = None
    """The amount that they have agreed in advance to call. 0 is a check."""
    tops_up: bool = False
    """Whether they have asked for a full stack once this hand ends."""
    timed_out: bool = False
    """Whether it was the clock that made them sit out."""
    straddles: bool = False
    """Whether they straddle whenever they are left of the big blind."""
    buy_in: int = 0
    """The stack that they chose to buy in to, or 0 for the table's usual one."""
    time_bank_used: int = 0
    """In seconds."""
    moved_to: str = ""
    """The table that their tournament has sent them to, by a name of its own choosing."""
    was_bot: bool = False
    """Whether it is a bot that was taken out of a tournament, and left its stack behind."""

    @property
    def has_left(self) -> bool:
        """In a tournament their stack stays in the seat, and is nobody's."""
        return self.table_seat is None or not (self.owner or self.bot)


class LedgerLine(NamedTuple):
    name: str
    bot: str
    bought: int
    stack: int
    place: int | None

    @property
    def net(self) -> int:
        return self.stack - self.bought
