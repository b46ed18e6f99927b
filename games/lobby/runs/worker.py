"""The process that works through the queue, and queues again what a dead one dropped."""

import logging
import secrets
import threading
import time
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, connection
from django_tasks_db.management.commands.db_worker import Worker

from games.lobby.runs import repository as runs
from games.lobby.runs.tasks import enqueue
from games.lobby.throttling import allowances

logger = logging.getLogger(__name__)

IDLE_SECONDS = 0.2


def work(*, until_idle: bool = False) -> None:
    name = secrets.token_hex(8)
    worker = Worker(
        queue_names=["*"],
        excluded_queue_names=[],
        backend_name="default",
        interval=IDLE_SECONDS,
        batch=until_idle,
        startup_delay=False,
        max_tasks=None,
        worker_id=name,
    )
    if not until_idle:
        # A task swallows every exception, so a signal must ask the worker to stop after the chunk in hand.
        worker.configure_signals()
        threading.Thread(target=_keep_watch, args=[name], daemon=True).start()
    try:
        while True:
            try:
                worker.run()
                return
            except (DatabaseError, InterfaceError) as error:
                _recover(error)
    finally:
        with suppress(DatabaseError, InterfaceError):
            runs.sign_off(name)


def _keep_watch(name: str) -> None:
    while True:
        try:
            runs.beat(name)
            runs.requeue_lost(enqueue)
            allowances.forget_old()
            time.sleep(runs.HEARTBEAT.total_seconds())
        except (DatabaseError, InterfaceError) as error:
            _recover(error)


def _recover(error: Exception) -> None:
    logger.warning("The worker cannot use the database, and will try again: %s", error)
    connection.close()
    time.sleep(2)
