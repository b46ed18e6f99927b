"""Poker's long work, a chunk at a time."""

from games.lobby.records import Json
from games.lobby.runs.records import CHUNK_SECONDS, Progress
from games.poker.services import imports
from games.poker.services.equity import refine_further


def equity(work: Json, state: Json | None) -> Progress:
    return refine_further(work, state)


def hands(work: Json, state: Json | None) -> Progress:
    """Some more of an import. Its own rows say what is left, so a chunk done twice only gets further."""
    run = imports.read_run(work)
    left = imports.work(run.import_id, CHUNK_SECONDS)
    total = max(run.total, left)
    return Progress({}, total - left, total)
