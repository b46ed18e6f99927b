"""Which hands somebody wants to see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from games.poker.analysis.facts import Position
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
    """A filter and an order. Position, cards and result are your own."""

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
    import_id: str = ""
    order: Order = Order.LATEST
