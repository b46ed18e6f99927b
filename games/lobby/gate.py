"""Gates for heavy work in a request, so that threads stay free for pages and tables."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from games.lobby import limits
from games.lobby.errors import Busy

RETRY_AFTER_SECONDS = 2
UNIT_SECONDS = 0.1
"""Against the rate limit, a calculation counts once for each of these that it starts."""


class Gate:
    """Waiting holds a thread too, so only so many may.

    Nobody gets two turns at once, or over half the queue.
    """

    def __init__(self, what: str, *, running: int, waiting: int, patience: float) -> None:
        self.what, self.running, self.waiting, self.patience = what, running, waiting, patience
        self._changed = threading.Condition()
        self._inside, self._served = Counter[object](), set[object]()

    @contextmanager
    def turn(self) -> Iterator[None]:
        who = (asking.visitor() or asking.network) if (asking := limits.limited()) else object()
        with self._changed:
            room = (
                self._inside.total() < self.running + self.waiting and self._inside[who] <= self.waiting // 2
            )
            self._inside[who] += 1
            if not room or not self._changed.wait_for(lambda: self._has_turn_for(who), self.patience):
                self._inside -= Counter([who])
                raise Busy(f"Too many {self.what} are running. Try again in a moment.", RETRY_AFTER_SECONDS)
            self._served.add(who)
            share_interpreter()
        try:
            yield
        finally:
            with self._changed:
                self._served.remove(who)
                share_interpreter()
                self._inside -= Counter([who])
                self._changed.notify_all()

    @property
    def in_use(self) -> bool:
        return bool(self._served)

    def _has_turn_for(self, who: object) -> bool:
        return len(self._served) < self.running and who not in self._served


CALCULATIONS = Gate("long calculations", running=2, waiting=14, patience=2.5)
TRANSFERS = Gate("uploads and downloads", running=4, waiting=4, patience=20)
THINKING = Gate("bots", running=2, waiting=4, patience=2)
THREADS = sum(gate.running + gate.waiting for gate in (CALCULATIONS, TRANSFERS, THINKING))


def share_interpreter() -> None:
    """A move waits for the interpreter after each query, so heavy work must let go of it very soon.

    Among many light requests, switching so often only wastes time.
    """
    sys.setswitchinterval(0.00005 if CALCULATIONS.in_use or TRANSFERS.in_use else 0.001)


_at_work = ContextVar("at work", default=False)


@contextmanager
def costly(*, when: bool = True) -> Iterator[None]:
    """One inside another shares its turn."""
    if not when or _at_work.get():
        yield
        return
    limits.spend(limits.CALCULATIONS)
    with CALCULATIONS.turn():
        began, outer = time.monotonic(), _at_work.set(True)
        try:
            yield
        finally:
            _at_work.reset(outer)
            limits.adjust(limits.CALCULATIONS, int((time.monotonic() - began) / UNIT_SECONDS))


def downloading(parts: Iterable[str]) -> Iterator[str]:
    """It takes its turn now, while a refusal can still be sent, and keeps it until the answer is closed."""

    def held() -> Iterator[str]:
        with TRANSFERS.turn():
            yield ""
            yield from parts

    limits.spend(limits.DOWNLOADS)
    next(started := held())
    return started
