"""Playing many matches, on several cores."""

import multiprocessing
import os
import signal
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from itertools import islice

from games.kit.processes import serve_parent
from games.poker.bots.arena.matches import Outcome, Pairing
from games.poker.bots.arena.programs import kill_programs

Played = tuple[int, Outcome]

_pairings: Sequence[Pairing] = ()
"""Bots are closures, which cannot be sent to another process. A forked one has them already."""


def play_all(pairings: Sequence[Pairing], matches: int, jobs: int) -> Iterator[Played]:
    """Each pairing's place and each of its matches, in the same order on any number of cores.

    It raises `BrokenExecutor` if a bot kills its process, where a `multiprocessing.Pool` would wait for ever.
    """
    global _pairings
    _pairings = pairings
    work = ((place, match) for place in range(len(pairings)) for match in range(matches))
    batches = iter(lambda: list(islice(work, max(8 // pairings[0].rules.length, 1))), [])
    if jobs == 1 or "fork" not in multiprocessing.get_all_start_methods():
        for batch in batches:
            yield from _play(batch)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("fork"), _serve)
    waiting: deque[Future[list[Played]]] = deque()
    try:
        for batch in batches:
            waiting.append(pool.submit(_play, batch))
            if len(waiting) > 4 * jobs:
                yield from waiting.popleft().result()
        for each in waiting:
            yield from each.result()
    except BaseException:
        # Otherwise Ctrl+C would wait for the matches that have begun.
        for process in multiprocessing.active_children():
            process.terminate()
        raise
    finally:
        pool.shutdown(cancel_futures=True)


def _serve() -> None:
    """Have this process of the pool end when the parent says so or ends, and take its programs with it."""

    def end(*_: object) -> None:
        kill_programs()
        os._exit(1)  # `SystemExit` would count as the fault of whichever bot was playing.

    serve_parent(kill_programs)
    signal.signal(signal.SIGTERM, end)


def _play(batch: Sequence[tuple[int, int]]) -> list[Played]:
    return [(place, _pairings[place].play(match)) for place, match in batch]
