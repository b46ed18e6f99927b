"""Which hands somebody wants to see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime
from enum import StrEnum
from typing import Self

from games.poker.analysis.features import Feature
from games.poker.analysis.positions import Position
from games.poker.engine.variants import Variant


class Result(StrEnum):
    """How a hand ended. The values are those in a page's address."""

    WON = "won"
    LOST = "lost"
    EVEN = "even"
    SHOWDOWN = "showdown"
    DISPUTED = "disputed"


class Order(StrEnum):
    """Which hands come first. The values are those in a page's address."""

    LATEST = ""
    OLDEST = "oldest"
    BIGGEST_LOSS = "loss"
    BIGGEST_WIN = "win"
    BIGGEST_POT = "pot"


@dataclass(frozen=True, kw_only=True)
class Search:
    """A filter and an order. Position, cards, depth and result are your own."""

    variant: Variant | None = None
    """None is every game."""
    since: date | None = None
    until: date | None = None
    unit: str = ""
    big_blind: int | None = None
    """In hundredths."""
    position: Position | None = None
    combos: Sequence[int] | None = None
    players: int | None = None
    player: str = ""
    least_pot: float | None = None
    """In big blinds."""
    most_pot: float | None = None
    result: Result | None = None
    session: tuple[datetime, datetime] | None = None
    """The times of its first and last hands."""
    least_depth: float | None = None
    """In big blinds."""
    most_depth: float | None = None
    features: Sequence[Feature] = ()
    """Where you have a seat, you must have seen that flop."""
    flags: int = 0
    """All of these, in the seat of `player`, or with none in your own."""
    import_id: str = ""
    tag: str = ""
    leak: str = ""
    """The slug of a habit, for the hands in which it cost something."""
    order: Order = Order.LATEST

    def whatever_happened(self) -> Self:
        """The search without what depends on how a hand was played. Only such hands are a fair sample."""
        return replace(
            self, least_pot=None, most_pot=None, result=None, features=(), flags=0, tag="", leak=""
        )

    @property
    def is_fair_sample(self) -> bool:
        return self == self.whatever_happened()
