"""Tournaments and clocks in play, as plain values: all that is stored between their changes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from games.lobby.records import Json
from games.poker.engine.tournament.clock import Clock
from games.poker.engine.tournament.online import OnlineTournament
from games.poker.records import Pace


@dataclass
class LiveTournament:
    tournament: OnlineTournament
    starts_at: float | None = None
    """As a timestamp. With none, the host starts it."""
    table_ids: dict[int, str] = field(default_factory=dict)
    """By each table's number."""
    chosen_pace: Pace = Pace.NORMAL
    news: list[str] = field(default_factory=list)
    """The latest, oldest first."""

    @property
    def paces(self) -> list[Pace]:
        """Those that the host may choose. Tables of bots must not race ahead of a person's."""
        by_people_left = {0: [Pace.NORMAL, Pace.FAST, Pace.INSTANT], 1: [Pace.NORMAL, Pace.FAST]}
        return by_people_left.get(self.tournament.people_left, [Pace.NORMAL])

    @property
    def pace(self) -> Pace:
        return self.chosen_pace if self.chosen_pace in self.paces else Pace.NORMAL


class Undo(NamedTuple):
    what: str
    progress: Json
    """How the tournament stood before it. It is decoded only if it is needed."""


@dataclass
class LiveClock:
    clock: Clock
    undo: list[Undo] = field(default_factory=list)
    """The latest last."""
    news: list[str] = field(default_factory=list)
    """What came of the last change to the players, such as who moves where."""
