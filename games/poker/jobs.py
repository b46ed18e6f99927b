"""Hold'em's long work, a chunk at a time."""

import time

import numpy as np

from games.lobby.records import Json
from games.lobby.runs.records import CHUNK_SECONDS, Progress
from games.poker.equity.calculator import DEALS
from games.poker.equity.question import Question
from games.poker.equity.sampling import sample
from games.poker.equity.tally import Tally
from games.poker.services import imports


def read_equity(work: Json, state: Json | None) -> tuple[Question, Tally]:
    question = Question.parse(work["ranges"], work["board"], work["dead"])
    if state is None:
        return question, Tally.empty(len(question.ranges))
    return question, Tally(*(np.array(counts, float) for counts in state["tally"]))


def equity(work: Json, state: Json | None) -> Progress:
    (question, tally), began = read_equity(work, state), time.monotonic()
    done = state["batches"] if state else 0
    while done < work["batches"] and time.monotonic() - began < CHUNK_SECONDS:
        sample(question, int(work["seed"]), done, DEALS, tally)
        done += 1
    state = {"batches": done, "tally": [counts.astype(int).tolist() for counts in tally]}
    return Progress(state, done, work["batches"])


def hands(work: Json, state: Json | None) -> Progress:
    """The import's own rows say what is left, so a chunk that is done twice only gets further."""
    left = imports.work(work["import"], CHUNK_SECONDS)
    total = max(work["total"], left)
    return Progress({}, total - left, total)
