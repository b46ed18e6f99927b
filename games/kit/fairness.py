"""Does a shuffle put every card in every position equally often?"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import chdtrc

from games.kit.cards import DECK
from games.kit.kernels import count_positions

SIZE = len(DECK)
DEGREES_OF_FREEDOM = (SIZE - 1) ** 2
SIGNIFICANCE = 0.001


@dataclass(frozen=True)
class Fairness:
    counts: NDArray[np.int64]
    """How often each card (a row) landed in each position (a column)."""

    @property
    def shuffles(self) -> int:
        return int(self.counts[0].sum())

    @property
    def expected(self) -> float:
        return self.shuffles / SIZE

    @property
    def deviations(self) -> NDArray[np.float64]:
        """How far each count is from fair, in standard deviations."""
        spread = float(np.sqrt(self.expected * (SIZE - 1) / SIZE))
        return (self.counts.astype(np.float64) - self.expected) / spread

    @property
    def chi_square(self) -> float:
        # A shuffle fills each row and column exactly once. That leaves 51² degrees of freedom,
        # and makes Pearson's sum 52/51 too large; unscaled, fair shuffles fail far too often.
        pearson = float(((self.counts - self.expected) ** 2).sum()) / self.expected
        return pearson * (SIZE - 1) / SIZE

    @property
    def p_value(self) -> float:
        """The chance that a fair shuffle would look at least this uneven."""
        return float(chdtrc(DEGREES_OF_FREEDOM, self.chi_square))

    @property
    def passes(self) -> bool:
        return self.p_value >= SIGNIFICANCE


def measure_fairness(batches: Iterable[NDArray[np.uint8]]) -> Fairness:
    counts = np.zeros((SIZE, SIZE), np.int64)
    for decks in batches:
        count_positions(decks, counts)
    return Fairness(counts)
