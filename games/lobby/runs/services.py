"""What pages may do with background runs."""

import os
from collections.abc import Sequence

from games.lobby.errors import Busy
from games.lobby.records import Json
from games.lobby.registry import game_named
from games.lobby.runs import repository as runs
from games.lobby.runs.records import SUPERVISED, Progress, RunRecord, Status, WorkerState
from games.lobby.runs.tasks import enqueue
from games.lobby.saved.records import SaveRequest
from games.lobby.saved.services import clean_title
from games.lobby.throttling import limits

MOST_AT_ONCE = 5


def start(
    game: str,
    kind: str,
    title: str,
    work: Json,
    total: int,
    save_request: SaveRequest,
    so_far: Progress | None = None,
) -> str:
    """Queue a run, and return its id. `work` is the input that its job will get.

    `so_far` is what the request has done already, which may be all.
    """
    if so_far and so_far.done >= total:
        limits.spend(limits.SAVES)
    else:
        _require_room(save_request.visitor)
    return runs.create(
        game=game,
        kind=kind,
        title=clean_title(save_request.title) or title,
        work=work,
        total=total,
        save_request=save_request,
        enqueue=enqueue,
        so_far=so_far,
    )


def read(run_id: str, game: str | None = None) -> RunRecord:
    return runs.read(run_id, game)


def recent(visitor: int | None, game: str | None = None) -> Sequence[RunRecord]:
    return [] if visitor is None else runs.list_for(visitor, game)


def count_of_kind(visitor: int, game: str, kind: str) -> int:
    return runs.count_of_kind(visitor, game, kind)


def count_ahead(run: RunRecord) -> int:
    """How many runs a large job waits for."""
    return runs.count_ahead(run) if run.running else 0


def cancel(run_id: str, visitor: int) -> None:
    runs.cancel(run_id, visitor)


def can_resume(run: RunRecord) -> bool:
    return run.status is Status.CANCELLED and game_named(run.game).parts.runs[run.kind].can_resume


def resume(run_id: str, visitor: int) -> None:
    if can_resume(runs.read(run_id)):
        _require_room(visitor)
        runs.resume(run_id, visitor, enqueue)


def delete(run_id: str, visitor: int) -> None:
    runs.delete(run_id, visitor)


def worker_state() -> WorkerState:
    if runs.has_worker():
        return WorkerState.WORKING
    return WorkerState.STARTING if SUPERVISED in os.environ else WorkerState.MISSING


def _require_room(visitor: int) -> None:
    if runs.count_running(visitor) >= MOST_AT_ONCE:
        raise Busy(f"You have {MOST_AT_ONCE} runs going. Wait for one, or cancel it.", 10)
    limits.spend(limits.RUNS)
