"""One task is one chunk. It queues the next behind everybody else's, so runs take turns."""

import logging

from django.db import OperationalError
from django_tasks import task

from games.lobby.errors import NotFound
from games.lobby.registry import game_named
from games.lobby.runs import repository as runs

logger = logging.getLogger(__name__)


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
        progress = job(run.input, run.state)
    except OperationalError:
        raise  # The watchdog tries again once the database is back.
    except Exception:
        logger.exception("A run of %s.%s failed", run.game, run.kind)
        runs.fail(run)
    else:
        runs.record(run, progress, enqueue)


def enqueue(run_id: str, step: int) -> str:
    return advance.enqueue(run_id, step).id
