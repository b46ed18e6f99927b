"""Poker's long work, a chunk at a time."""

from games.lobby.records import Json
from games.lobby.runs.records import CHUNK_SECONDS, Progress
from games.poker.services import imports, updating
from games.poker.services.equity import refine_further
from games.poker.services.solver import reviews


def equity(work: Json, state: Json | None) -> Progress:
    return refine_further(work, state)


def hands(work: Json, state: Json | None) -> Progress:
    """Some more of an import. Its own rows say what is left, so a chunk done twice only gets further."""
    run = imports.read_run(work)
    left = imports.work(run.import_id, CHUNK_SECONDS)
    total = max(run.total, left)
    return Progress({}, total - left, total)


def update(work: Json, state: Json | None) -> Progress:
    """Some more of a visitor's outdated hands. Their own rows say which are left."""
    return updating.go_on(work, CHUNK_SECONDS)


def review(work: Json, state: Json | None) -> Progress:
    return reviews.review_next(work, state)
