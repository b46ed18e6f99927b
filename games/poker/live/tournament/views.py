"""A tournament in play, and a clock, as one visitor may see them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from games.poker.engine.tournament.view import Standing, TournamentView
from games.poker.records import Pace


@dataclass(frozen=True)
class LobbyView:
    tournament: TournamentView
    table_ids: Mapping[int, str]
    starts_at: datetime | None
    is_hand_for_hand: bool
    last_chance: float | None
    """The seconds left to rebuy, when one player is left."""
    pace: Pace
    paces: Sequence[Pace]
    news: Sequence[str]
    you: Standing | None = None
    may_rebuy: bool = False

    def table_of(self, player: Standing | None) -> str | None:
        return self.table_ids[player.chair.table] if player and player.chair else None


@dataclass(frozen=True)
class ClockView:
    tournament: TournamentView
    next_move: tuple[int, int] | None
    """The table that is to give a player, and the one that is to take them."""
    undo: str
    """What undoing would undo."""
    news: Sequence[str]
