"""One gate for costly calculations in a request, so that threads stay free for pages and tables."""

import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from games.lobby import limits
from games.lobby.errors import Busy

RUNNING = 2
WAITING = 14
PATIENCE_SECONDS = 2.5
RETRY_AFTER_SECONDS = 2
UNIT_SECONDS = 0.1
"""Against the rate limit, a calculation counts once for each of these that it starts."""

_changed = threading.Condition()
_inside, _running = Counter[object](), set[object]()


@contextmanager
def costly() -> Iterator[None]:
    limits.spend(limits.CALCULATIONS)
    asking = limits.limited()
    with _turn((asking.visitor() or asking.network) if asking else object()):
        began = time.monotonic()
        yield
    limits.adjust(limits.CALCULATIONS, int((time.monotonic() - began) / UNIT_SECONDS))


@contextmanager
def _turn(who: object) -> Iterator[None]:
    """Waiting holds a thread too, so only so many may.

    Nobody gets two turns at once, or over half the queue.
    """

    def may_run() -> bool:
        return len(_running) < RUNNING and who not in _running

    with _changed:
        room = _inside.total() < RUNNING + WAITING and _inside[who] <= WAITING // 2
        _inside[who] += 1
        if admitted := room and _changed.wait_for(may_run, PATIENCE_SECONDS):
            _running.add(who)
        else:
            _leave(who)
    if not admitted:
        raise Busy("Too many long calculations are running. Try again in a moment.", RETRY_AFTER_SECONDS)
    try:
        yield
    finally:
        with _changed:
            _running.remove(who)
            _leave(who)
            _changed.notify_all()


def _leave(who: object) -> None:
    _inside[who] -= 1
    if not _inside[who]:
        del _inside[who]
