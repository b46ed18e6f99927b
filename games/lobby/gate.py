"""One gate for costly calculations in a request, so that threads stay free for pages."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from games.lobby.errors import Busy

RUNNING = 2
WAITING = 14
PATIENCE_SECONDS = 2.5
RETRY_AFTER_SECONDS = 2

_room = threading.BoundedSemaphore(RUNNING + WAITING)
_turns = threading.BoundedSemaphore(RUNNING)


@contextmanager
def costly() -> Iterator[None]:
    """Wait briefly for a turn. Waiting holds a thread too, so only so many may."""
    with ExitStack() as held:
        for semaphore, patience in ((_room, 0.0), (_turns, PATIENCE_SECONDS)):
            if not semaphore.acquire(timeout=patience):
                message = "Too many long calculations are running. Try again in a moment."
                raise Busy(message, RETRY_AFTER_SECONDS)
            held.callback(semaphore.release)
        yield
