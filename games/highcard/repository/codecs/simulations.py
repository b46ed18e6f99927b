"""A simulation, as a background run holds it: its input, and its state so far.

Version 1 of each stores no `version` key.
"""

from collections import Counter

from games.highcard.engine.simulation import Totals
from games.highcard.records import Side, Simulation
from games.highcard.repository.codecs.setups import read_setup, write_setup
from games.kit.versions import require_readable
from games.lobby.records import Json

VERSION = 1


def write_input(simulation: Simulation) -> Json:
    return {
        "setups": [write_setup(side.setup) for side in simulation.sides],
        "games": simulation.games,
        "seed": str(simulation.seed),
    }


def write_state(simulation: Simulation) -> Json:
    return {"totals": [write_totals(side.totals) for side in simulation.sides]}


def read_simulation(run_input: Json, state: Json | None) -> Simulation:
    """`state` is None until the first chunk is done."""
    for stored in (run_input, state or {}):
        require_readable(stored.get("version", 1), newest=VERSION, what="This run")
    setups = [read_setup(stored) for stored in run_input["setups"]]
    if state:
        totals = [read_totals(stored) for stored in state["totals"]]
    else:
        totals = [Totals.empty(setup) for setup in setups]
    return Simulation(
        sides=[Side(setup, so_far) for setup, so_far in zip(setups, totals, strict=True)],
        games=run_input["games"],
        seed=int(run_input["seed"]),
    )


def write_totals(totals: Totals) -> Json:
    return {
        "wins": list(totals.wins),
        "points": list(totals.points),
        "kinds": dict(totals.kinds),
        "lengths": [[rounds, games] for rounds, games in sorted(totals.lengths.items())],
        "longest_game": totals.longest_game,
    }


def read_totals(stored: Json) -> Totals:
    return Totals(
        wins=list(stored["wins"]),
        points=list(stored["points"]),
        kinds=Counter(stored["kinds"]),
        lengths=Counter(dict(stored["lengths"])),
        longest_game=stored["longest_game"],
    )
