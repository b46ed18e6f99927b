"""Compiled loops for shuffling in bulk."""

import numpy as np
from numpy.typing import NDArray

from games.kit.jit import kernel


@kernel
def shuffle_decks(decks: NDArray[np.uint8], noise: NDArray[np.uint8], biased: bool) -> tuple[int, int]:
    """Fill rows with shuffled decks until the noise runs out. Returns the decks made and bytes used.

    The plain twin is `shuffle.shuffled`.
    """
    size = decks.shape[1]
    # picks[limit, byte] is what `chance.below(limit)` makes of that byte, or -1 if it draws again.
    picks = np.full((size + 1, 256), -1, np.int8)
    for limit in range(1, size + 1):
        for byte in range(256 // limit * limit):
            picks[limit, byte] = byte % limit

    used = 0
    for row in range(len(decks)):
        start = used
        for place in range(size):
            decks[row, place] = place
        for last in range(size - 1, -1 if biased else 0, -1):
            limit = size if biased else last + 1
            pick = -1
            while pick < 0:
                if used == len(noise):
                    return row, start
                pick = picks[limit, noise[used]]
                used += 1
            decks[row, last], decks[row, pick] = decks[row, pick], decks[row, last]
    return len(decks), used


@kernel
def count_positions(decks: NDArray[np.uint8], counts: NDArray[np.int64]) -> None:
    """Add each deck to `counts[card, position]`."""
    for row in range(len(decks)):
        for position in range(decks.shape[1]):
            counts[decks[row, position], position] += 1
