"""Playing many matches, on several cores."""

import multiprocessing
from collections.abc import Iterator, Sequence

from games.poker.bots.arena.matches import Outcome, Pairing

_pairings: Sequence[Pairing] = ()
"""Bots are closures, which cannot be sent to another process. A forked one has them already."""


def play_all(pairings: Sequence[Pairing], matches: int, jobs: int) -> Iterator[tuple[int, Outcome]]:
    """Each pairing's place and each of its matches, in the same order on any number of cores."""
    global _pairings
    _pairings = pairings
    work = ((place, match) for place in range(len(pairings)) for match in range(matches))
    if jobs == 1 or "fork" not in multiprocessing.get_all_start_methods():
        yield from map(_play, work)
        return
    with multiprocessing.get_context("fork").Pool(jobs) as pool:
        yield from pool.imap(_play, work, chunksize=max(8 // pairings[0].rules.length, 1))


def _play(work: tuple[int, int]) -> tuple[int, Outcome]:
    place, match = work
    return place, _pairings[place].play(match)
