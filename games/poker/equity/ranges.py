from typing import Self

import numpy as np

from games.kit.cards import Card
from games.poker.equity.combos import COMBOS, HANDS, SIZES, Floats
from games.poker.equity.terms import read_weights
from games.poker.equity.writing import write_weights


class Range:
    """The holdings that a player may have, each with a weight from 0 to 1."""

    def __init__(self, weights: Floats) -> None:
        self.weights = weights

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(read_weights(text))

    @property
    def combos(self) -> int:
        return int(np.count_nonzero(self.weights))

    @property
    def cards(self) -> tuple[Card, ...]:
        """The player's cards if the range is one combo, and otherwise none."""
        return COMBOS[int(self.weights.argmax())] if self.combos == 1 else ()

    @property
    def grid(self) -> Floats:
        """The mean weight in each of the 169 hands."""
        return np.bincount(HANDS, self.weights) / SIZES

    def __str__(self) -> str:
        return write_weights(self.weights)

    def __repr__(self) -> str:
        return f"<Range {self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Range) and bool(np.array_equal(self.weights, other.weights))
