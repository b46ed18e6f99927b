"""High Card's long work, a chunk at a time."""

import time

from games.highcard.records import Simulation
from games.highcard.repository.codecs.simulations import read_simulation, write_state
from games.lobby.records import Json
from games.lobby.runs.records import CHUNK_SECONDS, Progress

LARGEST_BATCH = 1 << 14


def simulation(run_input: Json, state: Json | None) -> Progress:
    """The job of a stored run."""
    run = read_simulation(run_input, state)
    play_chunk(run)
    return Progress(write_state(run), done=run.done, total=run.total)


def play_chunk(run: Simulation) -> None:
    """Add a chunk of games to the totals. The clock decides only where it ends, which changes no total."""
    began, batch = time.monotonic(), 1
    while run.played < run.games and time.monotonic() - began < CHUNK_SECONDS:
        batch_began, count = time.monotonic(), min(batch, run.games - run.played)
        for setup, totals in run.sides:
            totals.play(setup, run.seed, count)
        if time.monotonic() - batch_began < CHUNK_SECONDS / 8:
            batch = min(2 * batch, LARGEST_BATCH)
