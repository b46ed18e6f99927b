"""One task is one chunk. It queues the next behind everybody else's, so runs take turns."""

import logging
import secrets
from collections.abc import Iterator
from datetime import timedelta
from functools import partial

from django.db import OperationalError
from django.utils import timezone
from django_tasks import task

from games.lobby.errors import NotFound
from games.lobby.registry import game_named
from games.lobby.runs import repository as runs
from games.lobby.runs.records import LargeJob, Progress, RunRecord

logger = logging.getLogger(__name__)

THIS_WORKER = secrets.token_hex(8)
WAIT_IN_LINE = timedelta(seconds=1)
"""For each run ahead. A task that has waited goes before all others, so a long line must ask seldom."""

_large_jobs: dict[str, Iterator[Progress]] = {}
"""Those that this worker holds in its memory, by run."""


@task()
def advance(run_id: str, step: int) -> None:
    try:
        run = runs.read(run_id)
    except NotFound:
        return
    if not run.running or run.step != step:
        return
    try:
        job = game_named(run.game).parts.runs[run.kind].job
        if not isinstance(job, LargeJob):
            progress, enqueue_next = job(run.input, run.state), enqueue
        elif ahead := runs.count_ahead(run):
            runs.postpone(run, partial(_enqueue_later, wait=min(ahead, 30) * WAIT_IN_LINE))
            return
        else:
            progress, enqueue_next = _next_chunk(run, job), _enqueue_here
    except OperationalError:
        raise  # The watchdog tries again once the database is back.
    except Exception:
        logger.exception("A run of %s.%s failed", run.game, run.kind)
        runs.fail(run)
    else:
        runs.record(run, progress, enqueue_next)


def enqueue(run_id: str, step: int) -> str:
    return advance.enqueue(run_id, step).id


def free_memory() -> None:
    """Let go of the large jobs whose runs have been stopped or deleted."""
    for run_id in list(_large_jobs):
        if not runs.is_running(run_id):
            _large_jobs.pop(run_id, None)


def _next_chunk(run: RunRecord, job: LargeJob) -> Progress:
    """A generator that has ended is not kept, so a last chunk that could not be stored is done again."""
    if not (chunks := _large_jobs.pop(run.id, None)):
        free_memory()
        chunks = job.chunks(run.input, run.state)
    progress = next(chunks)
    if progress.done < progress.total:
        _large_jobs[run.id] = chunks
    return progress


def _enqueue_here(run_id: str, step: int) -> str:
    return advance.using(queue_name=THIS_WORKER).enqueue(run_id, step).id


def _enqueue_later(run_id: str, step: int, *, wait: timedelta) -> str:
    return advance.using(run_after=timezone.now() + wait).enqueue(run_id, step).id
