"""What pages may do with background runs."""

from collections.abc import Sequence

from games.lobby import limits
from games.lobby.errors import Busy
from games.lobby.records import Json, Saver
from games.lobby.repository import runs
from games.lobby.runs.records import RunRecord
from games.lobby.runs.tasks import enqueue
from games.lobby.services import clean_title

MOST_AT_ONCE = 5


def start(game: str, kind: str, title: str, work: Json, total: int, saver: Saver) -> str:
    if runs.count_running(saver.visitor) >= MOST_AT_ONCE:
        raise Busy(f"You have {MOST_AT_ONCE} runs going. Wait for one, or cancel it.", 10)
    limits.spend(limits.RUNS)
    return runs.create(game, kind, clean_title(saver.title) or title, work, total, saver, enqueue)


def read(run_id: str, game: str | None = None) -> RunRecord:
    return runs.read(run_id, game)


def recent(visitor: int | None, game: str | None = None) -> Sequence[RunRecord]:
    return [] if visitor is None else runs.list_for(visitor, game)


def cancel(run_id: str, visitor: int) -> None:
    runs.cancel(run_id, visitor)


def delete(run_id: str, visitor: int) -> None:
    runs.delete(run_id, visitor)


def has_worker() -> bool:
    return runs.has_worker()
