"""What every method counts."""

from typing import NamedTuple, Self

import numpy as np

from games.poker.equity.combos import Floats

OUTCOMES = 11
"""0 is a loss, 1 a win, and n a pot shared among n."""
SHARES = np.array([0, *(1 / np.arange(1, OUTCOMES))])


class Tally(NamedTuple):
    """Weights of whole deals."""

    hands: Floats
    """By player, hand of the grid, and outcome. Omaha has no grid, and counts everything in the first."""
    categories: Floats
    """By player and category."""
    cards: Floats
    """By player, card to come (52 for none), and outcome."""

    @classmethod
    def empty(cls, players: int) -> Self:
        return cls(
            np.zeros((players, 169, OUTCOMES)), np.zeros((players, 9)), np.zeros((players, 53, OUTCOMES))
        )

    @property
    def weight(self) -> float:
        return float(self.hands[0].sum())
