"""Background runs, and the workers that advance them."""

from collections.abc import Callable
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet, Subquery
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from games.lobby.models import Heartbeat, Run
from games.lobby.records import Json
from games.lobby.runs.records import Progress, RunRecord, Status
from games.lobby.saved.records import SaveRequest
from games.lobby.saved.repository import find

HEARTBEAT = timedelta(seconds=2)
SILENCE = 3 * HEARTBEAT
"""A worker that has been quiet for this long is taken for dead. If it is not, a chunk is only done twice."""
LISTED = 50
ANY_WORKER = "default"
"""The queue that all workers share. Each also has one under its own name."""

Enqueue = Callable[[str, int], str]


def create(
    game: str,
    kind: str,
    title: str,
    work: Json,
    total: int,
    save_request: SaveRequest,
    enqueue: Enqueue,
    so_far: Progress | None = None,
) -> str:
    """Store a run, queue its next chunk if it needs one, and return its id."""
    key = save_request.idempotency_key
    try:
        with transaction.atomic():
            run = Run(
                game=game,
                kind=kind,
                title=title,
                input=work,
                total=total,
                visitor_id=save_request.visitor,
                idempotency_key=key,
            )
            if so_far:
                run.state, run.done = so_far.state, so_far.done
            if so_far and so_far.done >= total:
                run.status = Status.DONE
            else:
                run.task = enqueue(run.slug, 0)
            run.save()
    except IntegrityError:
        # A double click: the other request started it first.
        if key and (twin := Run.objects.filter(idempotency_key=key).first()):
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


def count_of_kind(visitor: int, game: str, kind: str) -> int:
    return Run.objects.filter(visitor_id=visitor, game=game, kind=kind).count()


def count_ahead(run: RunRecord) -> int:
    """The earlier runs of its kind that are still going."""
    place = Run.objects.filter(slug=run.id).values("pk")
    return _running().filter(game=run.game, kind=run.kind, pk__lt=Subquery(place)).count()


def is_running(run_id: str) -> bool:
    return _running().filter(slug=run_id).exists()


@transaction.atomic
def postpone(run: RunRecord, enqueue: Enqueue) -> None:
    Run.objects.filter(slug=run.id).update(task=enqueue(run.id, run.step))


@transaction.atomic
def record(run: RunRecord, progress: Progress, enqueue: Enqueue) -> None:
    """Store a chunk's progress and queue the next. If two workers did one chunk, only the first counts."""
    status = Status.DONE if progress.done >= progress.total else Status.RUNNING
    updated = (
        _running()
        .filter(slug=run.id, step=run.step)
        .update(
            step=run.step + 1, status=status, state=progress.state, done=progress.done, total=progress.total
        )
    )
    if updated and status is Status.RUNNING:
        Run.objects.filter(slug=run.id).update(task=enqueue(run.id, run.step + 1))


def fail(run: RunRecord) -> None:
    _running().filter(slug=run.id, step=run.step).update(status=Status.FAILED)


def cancel(run_id: str, visitor: int) -> None:
    run = find(Run.objects.filter(visitor_id=visitor), run_id, "run")
    _running().filter(pk=run.pk).update(status=Status.CANCELLED)


@transaction.atomic
def resume(run_id: str, visitor: int, enqueue: Enqueue) -> None:
    run = find(Run.objects.filter(visitor_id=visitor).select_for_update(), run_id, "run")
    if run.status == Status.CANCELLED:
        Run.objects.filter(pk=run.pk).update(status=Status.RUNNING, task=enqueue(run.slug, run.step))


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
    """Queue again each run whose task was lost, and delete dead and finished tasks.

    The queue itself leaves a killed worker's task running for ever, and keeps finished ones for ever too.
    """
    alive = set(_alive().values_list("worker", flat=True))
    Heartbeat.objects.filter(seen__lt=timezone.now() - SILENCE).delete()
    DBTaskResult.objects.finished().delete()
    for task in DBTaskResult.objects.running():
        if alive.isdisjoint(task.worker_ids):
            task.delete()
    DBTaskResult.objects.exclude(queue_name__in=[ANY_WORKER, *alive]).delete()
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
