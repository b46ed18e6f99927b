"""What a tournament and a clock both hand to the lobby after a change."""

from collections.abc import Sequence
from datetime import UTC, datetime

from games.lobby.live.records import Change, Seat
from games.lobby.records import Json
from games.lobby.saved.records import Result
from games.poker.engine.text.tournament import summary, winners
from games.poker.engine.tournament.state import Stage, Tournament
from games.poker.engine.tournament.view import TournamentView
from games.poker.repository.codecs import table_logs, tournaments


def to_change(
    tournament: Tournament, *, state: Json, notes: Sequence[str], seats: Sequence[Seat], due: float | None
) -> Change:
    """`due` is a timestamp."""
    view, is_over = TournamentView.of(tournament), tournament.stage is Stage.FINISHED
    return Change(
        state=state,
        result=Result(summary(view), winners(view)),
        log=[*map(table_logs.note_entry, notes), *([tournaments.results_entry(view)] if is_over else [])],
        over=is_over,
        # A little late, so that no rounding can leave the level a microsecond to run.
        due=None if due is None else datetime.fromtimestamp(due + 0.001, UTC),
        seats=seats,
    )
