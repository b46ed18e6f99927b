"""The process that works through the queue, and queues again what a dead one dropped."""

import logging
import threading
import time
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, connection
from django_tasks_db.management.commands.db_worker import Worker

from games.lobby.runs import repository as runs
from games.lobby.runs.tasks import THIS_WORKER, enqueue, free_memory
from games.lobby.throttling import allowances

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.2


def work(*, until_idle: bool = False) -> None:
    worker = Worker(
        queue_names=[runs.ANY_WORKER, THIS_WORKER],
        excluded_queue_names=[],
        backend_name="default",
        interval=IDLE_SECONDS,
        batch=until_idle,
        startup_delay=False,
        max_tasks=None,
        worker_id=THIS_WORKER,
    )
    if not until_idle:
        # A task swallows every exception, so a signal must ask the worker to stop after the chunk in hand.
        worker.configure_signals()
        threading.Thread(target=_keep_watch, daemon=True).start()
    try:
        while True:
            try:
                worker.run()
                return
            except (DatabaseError, InterfaceError) as error:
                _recover(error)
    finally:
        with suppress(DatabaseError, InterfaceError):
            runs.sign_off(THIS_WORKER)


def _keep_watch() -> None:
    while True:
        try:
            runs.beat(THIS_WORKER)
            runs.requeue_lost(enqueue)
            free_memory()
            allowances.forget_old()
            time.sleep(runs.HEARTBEAT.total_seconds())
        except (DatabaseError, InterfaceError) as error:
            _recover(error)


def _recover(error: Exception) -> None:
    logger.warning("The worker cannot use the database, and will try again: %s", error)
    connection.close()
    time.sleep(2)
