"""What each seat did in a hand, as 38 bytes a seat.

The stored values of flags and positions are written out in `analysis.flags` and `analysis.positions`.
"""

import struct
from collections.abc import Iterable
from typing import Final

import numpy as np
from numpy.lib.recfunctions import assign_fields_by_name
from numpy.typing import NDArray

from games.kit.versions import require_readable
from games.poker.analysis.facts import Facts, SeatFacts

VERSION = 2

SEAT: Final = np.dtype(
    [
        ("player", "<u8"),
        ("net", "<i8"),
        ("luck", "<f4"),
        ("big_blind", "<f4"),
        ("flags", "<u4"),
        ("bets", "u1"),
        ("calls", "u1"),
        ("position", "u1"),
        ("cell", "u1"),
        ("rake", "<f4"),
        ("depth", "<f2"),
    ]
)
"""The fields in their stored order, with no padding."""
_SEAT_STRUCT = struct.Struct("<QqffIBBBBfe")
"""The same layout. It writes a few rows much more quickly than NumPy does."""
FIRST_SEAT: Final = np.dtype([*SEAT.descr[:4], ("flags", "<u2"), *SEAT.descr[5:9]])
"""The layout of version 1."""
_MOST_IN_A_BYTE = 255
MOST_IN_A_HALF_FLOAT = 65_504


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
            seat.rake,
            min(seat.depth, MOST_IN_A_HALF_FLOAT),
        )
        for seat in seats
    )


def in_newest_layout(stored: bytes, version: int | None) -> bytes:
    """One hand's facts as `write_facts` would lay them out. A row with no version has the first."""
    require_readable(version or 1, newest=VERSION, what="One of your hands")
    return stored if version == VERSION else widened(np.frombuffer(stored, FIRST_SEAT), SEAT).tobytes()


def read_facts(stored: bytes, version: int | None) -> Facts:
    return np.frombuffer(in_newest_layout(stored, version), SEAT)


def widened(rows: NDArray[np.void], layout: np.dtype[np.void]) -> NDArray[np.void]:
    """The rows in a later layout, with zeros in its new fields."""
    wide = np.zeros(len(rows), layout)
    assign_fields_by_name(wide, rows)
    return wide
