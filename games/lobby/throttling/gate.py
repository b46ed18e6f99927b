"""Gates for heavy work in a request, so that threads stay free for pages and tables."""

import sys
import threading
import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from itertools import chain

from django.db import OperationalError

from games.lobby.errors import Busy
from games.lobby.throttling import limits

RETRY_AFTER_SECONDS = 2
UNIT_SECONDS = 0.1
"""Against the rate limit, a calculation counts once for each of these that it starts."""


class Gate:
    """Lets so many run at once. Waiting holds a thread too, so only so many may wait.

    Nobody gets two turns at once, or over half the queue.
    """

    def __init__(self, what: str, *, running: int, waiting: int, patience: float) -> None:
        self.what, self.running, self.waiting, self.patience = what, running, waiting, patience
        self._changed = threading.Condition()
        self._queue = Counter[object]()
        self._served = set[object]()
        self._working = set[object]()  # The served, but for those who have paused.

    @contextmanager
    def turn(self) -> Iterator[object]:
        """Wait for a turn, or raise `Busy`. It gives whose turn it is, for `pause` and `resume`."""
        asking = limits.limited()
        who = (asking.visitor() or asking.network) if asking else object()
        with self._changed:
            if not self._has_turn_for(who) and not self._wait_in_queue(who):
                raise Busy(f"Too many {self.what} are running. Try again in a moment.", RETRY_AFTER_SECONDS)
            self._served.add(who)
            self.resume(who)
        try:
            yield who
        finally:
            with self._changed:
                self._served.remove(who)
                self.pause(who)

    def pause(self, who: object) -> None:
        """Let somebody else run. It is still this visitor's one turn."""
        with self._changed:
            self._working.discard(who)
            share_interpreter()
            self._changed.notify_all()

    def resume(self, who: object) -> None:
        """Wait for room to run. It is never refused."""
        with self._changed:
            self._changed.wait_for(lambda: len(self._working) < self.running)
            self._working.add(who)
            share_interpreter()

    @property
    def in_use(self) -> bool:
        return bool(self._working)

    def _has_turn_for(self, who: object) -> bool:
        return len(self._working) < self.running and who not in self._served

    def _wait_in_queue(self, who: object) -> bool:
        """Whether their turn came."""
        if self._queue.total() >= self.waiting or self._queue[who] >= self.waiting // 2:
            return False
        self._queue[who] += 1
        came = self._changed.wait_for(lambda: self._has_turn_for(who), self.patience)
        self._queue -= Counter([who])
        return came


CALCULATIONS = Gate("long calculations", running=2, waiting=14, patience=2.5)
TRANSFERS = Gate("uploads and downloads", running=4, waiting=4, patience=20)
THINKING = Gate("bots", running=2, waiting=4, patience=2)
GATES = (CALCULATIONS, TRANSFERS, THINKING)
THREADS = sum(gate.running + gate.waiting for gate in GATES)


def share_interpreter() -> None:
    """Set how often threads switch: very often while heavy work runs, and otherwise less.

    A move waits for the interpreter after each query, so heavy work must let go of it very soon.
    Among many light requests, switching so often only wastes time.
    """
    sys.setswitchinterval(0.00005 if any(gate.in_use for gate in GATES) else 0.001)


def spend_if_possible(limit: limits.Limit, amount: int = 1) -> None:
    """As `limits.spend`, for work that only reads: on a full disk it goes uncounted, and is not refused."""
    with suppress(OperationalError):
        limits.spend(limit, amount)


_at_work = ContextVar("at work", default=False)


@contextmanager
def costly(*, when: bool = True) -> Iterator[None]:
    """Run a block of heavy work in a turn at the gate. One block inside another shares its turn."""
    if not when or _at_work.get():
        yield
        return
    spend_if_possible(limits.CALCULATIONS)
    with CALCULATIONS.turn():
        began, outer = time.monotonic(), _at_work.set(True)
        try:
            yield
        finally:
            _at_work.reset(outer)
            with suppress(OperationalError):
                limits.adjust(limits.CALCULATIONS, int((time.monotonic() - began) / UNIT_SECONDS))


def downloading(parts: Iterable[str]) -> Iterator[str]:
    """The same parts, made in a turn that is paused whenever it waits for its reader.

    It takes the turn now, while a refusal can still be sent, and keeps it until the answer is closed.
    """

    def held() -> Iterator[str]:
        with TRANSFERS.turn() as who:
            for part in chain([""], parts):
                TRANSFERS.pause(who)
                yield part
                TRANSFERS.resume(who)

    spend_if_possible(limits.DOWNLOADS)
    started = held()
    next(started)  # The empty first part, which takes the turn.
    return started
