"""Long writes take turns with moves. SQLite has one lock for all writers, and no queue for it."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

QUEUE_SECONDS = 1
"""After so long the database is busy with something else, and a move waits for it as any writer does."""

_moves = threading.Lock()


@contextmanager
def short_transaction() -> Iterator[None]:
    """One of many in a row. On SQLite it then stays away for as long as it held the lock."""
    with transaction.atomic():
        began = time.monotonic()
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(time.monotonic() - began)


@contextmanager
def queued_transaction() -> Iterator[None]:
    """One for a move. On SQLite this process's moves queue here, and each starts as the last one ends.

    SQLite itself makes a writer sleep and try again, for longer each time, up to a tenth of a second.
    """
    must_queue = connection.vendor == "sqlite" and not connection.in_atomic_block
    has_turn = must_queue and _moves.acquire(timeout=QUEUE_SECONDS)
    try:
        with transaction.atomic():
            yield
    finally:
        if has_turn:
            _moves.release()
