"""A tally, as the figures that people ask for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from games.poker.equity.tally import SHARES, Tally
from games.poker.equity.variants import AnyQuestion


@dataclass(frozen=True)
class PlayerEquity:
    equity: float
    """The expected share of the pot, from 0 to 1."""
    win: float
    tie: float
    combos: int
    """A plain count, before card removal."""
    std_error: float


@dataclass(frozen=True)
class Equity:
    players: Sequence[PlayerEquity]
    seed: int
    samples: int
    """The deals drawn, or 0 if the answer is exact."""
    tally: Tally = field(repr=False, compare=False)

    @property
    def exact(self) -> bool:
        return not self.samples


def summarise(question: AnyQuestion, tally: Tally, seed: int, *, sampled: bool) -> Equity:
    outcomes = np.maximum(tally.hands.sum(axis=1), 0)
    chances = outcomes / outcomes.sum(axis=1, keepdims=True)
    means = chances @ SHARES
    samples = round(tally.weight) if sampled else 0
    errors = np.sqrt(np.maximum(chances @ SHARES**2 - means**2, 0) / max(samples - 1, 1))
    if not sampled:
        errors[:] = 0
    counts = [held.combos for held in question.ranges]
    rows = zip(means.tolist(), chances.tolist(), counts, errors.tolist(), strict=True)
    players = [
        PlayerEquity(equity=mean, win=row[1], tie=sum(row[2:]), combos=combos, std_error=error)
        for mean, row, combos, error in rows
    ]
    return Equity(players, seed, samples, tally)
