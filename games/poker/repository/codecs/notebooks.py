"""What the shark has learnt of a table's players. It is part of the table's hidden state."""

import base64
import zlib
from functools import lru_cache

import numpy as np

from games.lobby.records import Json
from games.poker.bots.habits.learning import Habits
from games.poker.bots.habits.model import TERMS, Habit
from games.poker.bots.habits.notes import Notebook, Notes

_STORED = np.dtype("<f4")
_HALF = np.triu_indices(TERMS)
"""A precision is symmetric."""


def write(notebook: Notebook[int]) -> Json:
    players = [
        {
            "player": player,
            "hands": notes.hands,
            "habits": _pack(notes.habits),
            "evidence": list(notes.evidence),
            "likeness": list(notes.likeness),
        }
        for player, notes in notebook.players.items()
    ]
    return {"players": players, "habits": _pack(notebook.table)}


def read(stored: Json) -> Notebook[int]:
    players = {
        each["player"]: Notes(
            hands=each["hands"],
            habits=_unpack(each["habits"]),
            evidence=tuple(each["evidence"]),
            likeness=tuple(each["likeness"]),
        )
        for each in stored["players"]
    }
    return Notebook(players, table=_unpack(stored["habits"]))


# Habits change once a hand, and a table is read and written at every move.
@lru_cache(maxsize=256)
def _pack(habits: Habits) -> str:
    rows = np.hstack([habits.shifts, habits.precisions[:, *_HALF]]).astype(_STORED)
    return base64.b64encode(zlib.compress(rows.tobytes(), 1)).decode()


@lru_cache(maxsize=256)
def _unpack(text: str) -> Habits:
    rows = np.frombuffer(zlib.decompress(base64.b64decode(text)), _STORED).reshape(len(Habit), -1)
    precisions = np.zeros((len(Habit), TERMS, TERMS))
    precisions[:, *_HALF] = precisions[:, *_HALF[::-1]] = rows[:, TERMS:]
    return Habits(rows[:, :TERMS].astype(float), precisions)
