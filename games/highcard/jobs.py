"""High Card's long work, a chunk at a time."""

import time

from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import Totals
from games.lobby.records import Json
from games.lobby.runs.records import CHUNK_SECONDS, Progress

LARGEST_BATCH = 1 << 14


def read(work: Json, state: Json | None) -> list[tuple[Setup, Totals]]:
    setups = [Setup.restore(options) for options in work["setups"]]
    totals = map(Totals.from_json, state["totals"]) if state else map(Totals.none, setups)
    return list(zip(setups, totals, strict=True))


def simulation(work: Json, state: Json | None) -> Progress:
    """The clock decides only where a chunk ends, which changes no total. Two setups keep in step."""
    sides, began, batch = read(work, state), time.monotonic(), 1
    while (left := work["games"] - sides[0][1].games) and time.monotonic() - began < CHUNK_SECONDS:
        batch_began = time.monotonic()
        for setup, totals in sides:
            totals.play(setup, int(work["seed"]), min(batch, left))
        if time.monotonic() - batch_began < CHUNK_SECONDS / 8:
            batch = min(2 * batch, LARGEST_BATCH)
    state = {"totals": [totals.to_json() for _, totals in sides]}
    return Progress(state, sum(totals.games for _, totals in sides), work["games"] * len(sides))
