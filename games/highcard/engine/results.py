"""Frozen records of what happened."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

Kind = Literal["win", "tie", "cycle", "capped"]


class Lay(NamedTuple):
    """What one player put down in one battle."""

    name: str
    up: int
    down: tuple[int, ...] = ()


Battle = tuple[Lay, ...]


@dataclass(frozen=True, slots=True)
class RoundResult:
    battles: tuple[Battle, ...]
    """The first cards, then each war."""
    winner: str | None
    pot_size: int
    """Once the round is over."""
    taken: tuple[int, ...] = ()
    """The winner's cards, in the order that they were picked up."""
    tied: tuple[str, ...] = ()
    """Who left the pot on the table."""

    @property
    def played(self) -> dict[str, int]:
        """Each player's first card."""
        return {lay.name: lay.up for lay in self.battles[0]}


@dataclass(frozen=True, slots=True)
class Outcome:
    kind: Kind
    winner: str | None
    """None unless the kind is `win`."""
    scores: dict[str, int]
    rounds: int
    pot: int
    period: int | None = None
    """In a cycle, the position after `rounds` is the one after `rounds - period`."""
