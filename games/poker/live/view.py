"""A table in play as one visitor may see it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from games.poker.bots.departures import Opponent
from games.poker.engine.table.view import TableView
from games.poker.records import HandLink, Pace, TournamentNote


@dataclass(frozen=True)
class LiveTableView:
    """The engine's view, and what only the driver knows."""

    table: TableView
    pace: Pace
    seconds_left: float | None
    """On the clock of the person to act."""
    last_hand: HandLink | None
    notice: str
    news: Sequence[str]
    tournament: TournamentNote | None = None
    level_seconds_left: float | None = None
    opponents: Callable[[], Mapping[int, Opponent]] = field(default=dict, compare=False)
    """For the coach, by hand seat. It was all learnt from what everybody saw."""
