"""The input and the state of a run that refines an equity.

A run's row has no column for a version. Format 1 names none, and any later one must have a `version` key.
An input with no `variant` is Hold'em.
"""

import numpy as np

from games.kit.versions import require_readable
from games.lobby.records import Json
from games.poker.engine.variants import HOLDEM
from games.poker.equity.runs import RunInput, RunState
from games.poker.equity.tally import Tally

KIND, VERSION = "equity", 1


def write_input(asked: RunInput) -> Json:
    return {
        "ranges": list(asked.ranges),
        "board": asked.board,
        "dead": asked.dead,
        "seed": str(asked.seed),
        "batches": asked.batches,
        **({} if asked.variant == HOLDEM.name else {"variant": asked.variant}),
    }


def read_input(stored: Json) -> RunInput:
    _require_readable(stored)
    return RunInput(
        ranges=stored["ranges"],
        board=stored["board"],
        dead=stored["dead"],
        variant=stored.get("variant", HOLDEM.name),
        seed=int(stored["seed"]),
        batches=stored["batches"],
    )


def write_state(state: RunState) -> Json:
    tables = (state.tally.hands, state.tally.categories, state.tally.cards)
    return {"batches": state.batches_done, "tally": [counts.astype(int).tolist() for counts in tables]}


def read_state(stored: Json | None, *, players: int) -> RunState:
    """How far a run has got. One that has not begun has stored nothing."""
    if stored is None:
        return RunState(batches_done=0, tally=Tally.empty(players))
    _require_readable(stored)
    hands, categories, cards = (np.array(counts, float) for counts in stored["tally"])
    tally = Tally(hands=hands, categories=categories, cards=cards)
    return RunState(batches_done=stored["batches"], tally=tally)


def _require_readable(stored: Json) -> None:
    require_readable(stored.get("version", 1), newest=VERSION, what="This run")
