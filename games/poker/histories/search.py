"""Which hands somebody wants to see."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

RESULTS = {
    "won": "Won",
    "lost": "Lost",
    "even": "Broke even",
    "showdown": "Went to showdown",
    "disputed": "Our judge disagrees",
}
ORDERS = {"": "Latest", "loss": "Biggest loss", "win": "Biggest win", "pot": "Biggest pot"}


@dataclass(frozen=True)
class Search:
    """Position, cards and result are yours."""

    since: date | None = None
    until: date | None = None
    unit: str = ""
    big_blind: int | None = None
    """In hundredths."""
    position: int | None = None
    combos: Sequence[int] | None = None
    players: int | None = None
    player: str = ""
    least_pot: float | None = None
    """In big blinds."""
    most_pot: float | None = None
    result: str = ""
    imported: str = ""
    """An import's id."""
    order: str = ""
