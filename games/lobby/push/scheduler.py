"""Makes each step when it is due, with nobody watching. Every server process runs one."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime, timedelta
from functools import cache, partial
from typing import TypeVar

from django.db import DatabaseError, InterfaceError, close_old_connections
from django.utils import timezone

from games.lobby.compiling import StillCompiling
from games.lobby.errors import NotFound
from games.lobby.live import repository, services

LOOK_SECONDS = 0.25
"""It is less than any pause in a game, so the scheduler learns of each step before it is due."""
CLAIM = timedelta(seconds=5)
"""If a process dies while it makes a step, another makes it after so long."""
AT_ONCE = 8
"""More than the bots' gate holds, so that thinking bots keep no clock waiting."""
PRESENCE_SECONDS = 5

logger = logging.getLogger(__name__)

T = TypeVar("T")


class Scheduler:
    def __init__(self, threads: Executor) -> None:
        self._threads = threads
        self._waking: dict[str, asyncio.Future[None]] = {}

    async def make_steps(self) -> None:
        while True:
            pause = LOOK_SECONDS
            for game_id, at in await self._in_thread(partial(repository.next_to_wake, 8 * AT_ONCE)) or ():
                if (wait := (at - timezone.now()).total_seconds()) > 0:
                    pause = min(pause, wait)
                    break
                if len(self._waking) >= AT_ONCE:
                    await asyncio.wait(self._waking.values(), return_when=asyncio.FIRST_COMPLETED)
                    pause = 0
                if game_id not in self._waking:
                    self._waking[game_id] = asyncio.ensure_future(self._wake(game_id, at))
            if self._waking:  # What they do may make another step due at once.
                await asyncio.wait(self._waking.values(), timeout=pause, return_when=asyncio.FIRST_COMPLETED)
            else:
                await asyncio.sleep(pause)

    async def note_presence(self, present: Callable[[], set[tuple[int, int]]]) -> None:
        """Keep those who are listening here from counting as away."""
        while True:
            await asyncio.sleep(PRESENCE_SECONDS)
            if here := present():
                await self._in_thread(partial(mark_present, here))

    async def _wake(self, game_id: str, at: datetime) -> None:
        def try_it() -> bool:
            wake(game_id, at)
            return True

        try:
            if not await self._in_thread(try_it):  # With a full disk it stays due, and the loop would spin.
                await asyncio.sleep(LOOK_SECONDS)
        finally:
            del self._waking[game_id]

    async def _in_thread(self, work: Callable[[], T]) -> T | None:
        """None during an outage. Requests log that, and the scheduler just tries again."""

        def run() -> T | None:
            with suppress(DatabaseError, InterfaceError):
                close_old_connections()  # As before a request, in case the database has been restarted.
                return work()
            return None

        return await asyncio.get_running_loop().run_in_executor(self._threads, run)


@cache
def start_in_thread() -> None:
    """For a WSGI server, which has no event loop. A tournament's tables must play on with nobody watching."""

    def run() -> None:
        with suppress(RuntimeError):  # The process is ending, and its pool takes no more work.
            asyncio.run(Scheduler(ThreadPoolExecutor(2, "step")).make_steps())

    threading.Thread(target=run, name="scheduler", daemon=True).start()


def mark_present(present: set[tuple[int, int]]) -> None:
    repository.mark_seen(present)
    repository.wake_if_waiting({row for row, _ in present})


def wake(game_id: str, at: datetime) -> None:
    """Claim a game that was to be woken at this time, and make its step."""
    claimed_until = timezone.now() + CLAIM
    if not repository.move_wake(game_id, old=at, new=claimed_until):
        return
    try:
        again = services.step_unwatched(game_id)
    except NotFound:
        return
    except StillCompiling:
        return  # The claim runs out, and the step is tried again.
    except (DatabaseError, InterfaceError):
        raise
    except Exception:
        logger.exception("A step failed, and its game waits for a visitor")
        again = None
    # A step that was made has set the next time itself, and then this changes nothing.
    soonest = timezone.now() + timedelta(seconds=LOOK_SECONDS)
    repository.move_wake(game_id, old=claimed_until, new=again and max(again, soonest))
