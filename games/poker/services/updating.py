"""Giving the newer figures to hands that an earlier release stored. It starts when their owner looks."""

import time
from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from games.lobby.errors import Busy
from games.lobby.records import Json
from games.lobby.runs import services as runs
from games.lobby.runs.records import Progress, RunRecord, Status
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling.gate import costly
from games.poker.repository import sheets, updating
from games.poker.repository.codecs import updates as codec

KIND = "update"
AT_ONCE_HANDS = 300
RETRY_AFTER = timedelta(minutes=10)


def begin(visitor: int | None) -> int:
    """Update a few hands at once, or many in a background run. It gives how many are left."""
    if not visitor or not (left := updating.count_outdated(visitor)):
        return 0
    with suppress(Busy, OperationalError):  # The older figures can be shown all the same.
        if left <= AT_ONCE_HANDS:
            with costly():
                updating.update_some(visitor)
            return 0
        last = next((run for run in runs.recent(visitor, "poker") if run.kind == KIND), None)
        if last is None or _is_over(last):
            work = codec.write_run(codec.UpdateRun(visitor=visitor, total=left))
            runs.start("poker", KIND, "New figures for older hands", work, left, SaveRequest(visitor))
    return left


def _is_over(run: RunRecord) -> bool:
    """One that failed would most likely fail again at once."""
    return not run.running and (run.status is not Status.FAILED or timezone.now() - run.created > RETRY_AFTER)


def go_on(work: Json, seconds: float) -> Progress:
    run, began = codec.read_run(work), time.monotonic()
    while updating.update_some(run.visitor) and time.monotonic() - began < seconds:
        pass
    while sheets.gather(run.visitor):  # Or the next page would have to fill every sheet again.
        pass
    left = updating.count_outdated(run.visitor)
    total = max(run.total, left)
    return Progress({}, total - left, total)
