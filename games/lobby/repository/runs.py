"""Background runs, and the workers that advance them."""

from collections.abc import Callable
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from games.lobby.models import Heartbeat, Run
from games.lobby.records import Json, Saver
from games.lobby.repository.saved import find
from games.lobby.runs.records import Progress, RunRecord, Status

HEARTBEAT = timedelta(seconds=2)
SILENCE = 3 * HEARTBEAT
"""A worker that has been quiet for this long is taken for dead. If it is not, a chunk is only done twice."""
LISTED = 50

Enqueue = Callable[[str, int], str]


def create(game: str, kind: str, title: str, work: Json, total: int, saver: Saver, enqueue: Enqueue) -> str:
    try:
        with transaction.atomic():
            run = Run(game=game, kind=kind, title=title, input=work, total=total)
            run.visitor_id, run.once, run.task = saver.visitor, saver.once, enqueue(run.slug, 0)
            run.save()
    except IntegrityError:
        if saver.once and (twin := Run.objects.filter(once=saver.once).first()):
            return twin.slug
        raise
    return run.slug


def read(run_id: str, game: str | None = None) -> RunRecord:
    run = find(Run.objects.filter(game=game) if game else Run.objects.all(), run_id, "run")
    return _record(run, run.input, run.state)


def list_for(visitor: int, game: str | None) -> list[RunRecord]:
    """The newest, without their inputs and states."""
    runs = Run.objects.filter(visitor_id=visitor).defer("input", "state")
    return [_record(run, {}, None) for run in (runs.filter(game=game) if game else runs)[:LISTED]]


def count_running(visitor: int) -> int:
    return _running().filter(visitor_id=visitor).count()


@transaction.atomic
def record(run: RunRecord, progress: Progress, enqueue: Enqueue) -> None:
    """Of two workers that did the same chunk, only the first gets past the step's guard."""
    status = Status.DONE if progress.done >= progress.total else Status.RUNNING
    updated = (
        _running()
        .filter(slug=run.id, step=run.step)
        .update(step=run.step + 1, status=status, **vars(progress))
    )
    if updated and status is Status.RUNNING:
        Run.objects.filter(slug=run.id).update(task=enqueue(run.id, run.step + 1))


def fail(run: RunRecord) -> None:
    _running().filter(slug=run.id, step=run.step).update(status=Status.FAILED)


def cancel(run_id: str, visitor: int) -> None:
    run = find(Run.objects.filter(visitor_id=visitor), run_id, "run")
    _running().filter(pk=run.pk).update(status=Status.CANCELLED)


def delete(run_id: str, visitor: int) -> None:
    find(Run.objects.filter(visitor_id=visitor), run_id, "run").delete()


def beat(worker: str) -> None:
    Heartbeat.objects.update_or_create(worker=worker, defaults={"seen": timezone.now()})


def sign_off(worker: str) -> None:
    Heartbeat.objects.filter(worker=worker).delete()


def has_worker() -> bool:
    return _alive().exists()


@transaction.atomic
def requeue_lost(enqueue: Enqueue) -> None:
    """The queue leaves a killed worker's task running for ever, and keeps finished ones for ever too."""
    alive = set(_alive().values_list("worker", flat=True))
    Heartbeat.objects.filter(seen__lt=timezone.now() - SILENCE).delete()
    DBTaskResult.objects.finished().delete()
    for task in DBTaskResult.objects.running():
        if alive.isdisjoint(task.worker_ids):
            task.delete()
    waiting = list(_running().select_for_update().only("slug", "step", "task"))
    queued = set(map(str, DBTaskResult.objects.values_list("pk", flat=True)))
    for run in waiting:
        if run.task not in queued:
            Run.objects.filter(pk=run.pk).update(task=enqueue(run.slug, run.step))


def _alive() -> QuerySet[Heartbeat]:
    return Heartbeat.objects.filter(seen__gte=timezone.now() - SILENCE)


def _running() -> QuerySet[Run]:
    return Run.objects.filter(status=Status.RUNNING)


def _record(run: Run, work: Json, state: Json | None) -> RunRecord:
    return RunRecord(
        id=run.slug,
        game=run.game,
        kind=run.kind,
        title=run.title,
        visitor=run.visitor_id,
        input=work,
        state=state,
        done=run.done,
        total=run.total,
        status=Status(run.status),
        step=run.step,
        created=run.created,
    )
