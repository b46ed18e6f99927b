"""Your decisions before the flop, as 25 bytes each. The version of a hand's facts governs them too.

The stored values of their kinds are written out in `analysis.choices`.
"""

import struct
from collections.abc import Iterable
from typing import Final

import numpy as np

from games.poker.analysis.choices import Choice
from games.poker.repository.codecs.facts import MOST_IN_A_HALF_FLOAT

_AMOUNTS = ("depth", "antes", "call", "pot", "to")
_SMALL_NUMBERS = ("players", "position", "cell", "facing", "raiser", "act", "gap")
CHOICE: Final = np.dtype(
    [("line", "<u8"), *((name, "<f2") for name in _AMOUNTS), *((name, "u1") for name in _SMALL_NUMBERS)]
)
"""The fields in their stored order, with no padding."""
_CHOICE_STRUCT = struct.Struct("<Q5e7B")


def write_choices(choices: Iterable[Choice]) -> bytes:
    return b"".join(
        _CHOICE_STRUCT.pack(
            choice.line,
            *[min(max(getattr(choice, name), 0), MOST_IN_A_HALF_FLOAT) for name in _AMOUNTS],
            *[getattr(choice, name) for name in _SMALL_NUMBERS],
        )
        for choice in choices
    )
