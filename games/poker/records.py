"""Kept hands and imports as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from games.poker.histories import Hand, Skipped

NAMING, DELETING = "naming", "deleting"


class Link(NamedTuple):
    id: str
    names_hidden: bool


@dataclass(frozen=True)
class Kept:
    """A hand as its keeper may see it."""

    number: int
    hand: Hand
    saved: str | None
    """The saved game, for a hand that was played here."""
    link: Link | None


class HandPage(NamedTuple):
    hands: Sequence[Kept]
    number: int
    pages: int
    total: int


@dataclass(frozen=True)
class Import:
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
    chore: str
    run: str

    @property
    def unread(self) -> int:
        return (self.found or 0) - self.added - self.known - self.skipped

    @property
    def finished(self) -> bool:
        return not (self.unread or self.chore)

    @property
    def asks(self) -> bool:
        return bool(self.untold and not self.you and not self.chore)
