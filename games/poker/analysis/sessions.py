"""A session is a run of hands with no long break."""

import numpy as np
from numpy.typing import NDArray

from games.poker.analysis.sheets import UNDATED

LONGEST_BREAK = 3600
"""In seconds."""


def sessions_of(played: NDArray[np.int64]) -> list[range]:
    """The rows of each, the latest session first. The times are in order; undated hands are in none."""
    first = int(np.searchsorted(played, UNDATED, side="right"))
    breaks = first + 1 + np.flatnonzero(np.diff(played[first:]) > LONGEST_BREAK)
    edges = [first, *breaks.tolist(), len(played)]
    return [*map(range, edges[:-1], edges[1:])][::-1] if first < len(played) else []
