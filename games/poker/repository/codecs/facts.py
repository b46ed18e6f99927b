"""What each seat did in a hand, as 30 bytes a seat.

The stored values of flags and positions are written out in `analysis.facts`.
"""

import struct
from collections.abc import Iterable
from typing import Final

import numpy as np

from games.kit.versions import require_readable
from games.poker.analysis.facts import Facts, SeatFacts

VERSION = 1

SEAT: Final = np.dtype(
    [
        ("player", "<u8"),
        ("net", "<i8"),
        ("luck", "<f4"),
        ("big_blind", "<f4"),
        ("flags", "<u2"),
        ("bets", "u1"),
        ("calls", "u1"),
        ("position", "u1"),
        ("cell", "u1"),
    ]
)
"""The fields in their stored order, with no padding."""
_SEAT_STRUCT = struct.Struct("<QqffHBBBB")
"""The same layout. It writes a few rows much more quickly than NumPy does."""
_MOST_IN_A_BYTE = 255


def write_facts(seats: Iterable[SeatFacts]) -> bytes:
    return b"".join(
        _SEAT_STRUCT.pack(
            seat.player,
            seat.net,
            seat.luck,
            seat.big_blind,
            seat.flags,
            min(seat.bets, _MOST_IN_A_BYTE),
            min(seat.calls, _MOST_IN_A_BYTE),
            seat.position,
            seat.cell,
        )
        for seat in seats
    )


def in_newest_layout(stored: bytes, version: int | None) -> bytes:
    """One hand's facts as `write_facts` would write them now. A row with no version has the first."""
    require_readable(version or 1, newest=VERSION, what="One of your hands")
    return stored


def read_facts(stored: bytes, version: int | None) -> Facts:
    return np.frombuffer(in_newest_layout(stored, version), SEAT)
