"""Adding matches up. Each match is one independent sample, since a bot's memory ties its hands together."""

from collections.abc import Sequence
from math import inf, sqrt
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from games.kit.estimates import Estimate
from games.poker.bots.arena.matches import SHOWDOWN, Fault, Outcome, Pairing

STREETS = ("preflop", "flop", "turn", "river", "showdown")
_FROM_THE_BUTTON = ("BTN", "CO", "HJ", "LJ")
MOST_FAULTS_KEPT = 100


class Part(NamedTuple):
    """Some of a challenger's hands."""

    name: str
    hands: int
    rate: Estimate


class Result:
    def __init__(self, pairing: Pairing) -> None:
        self.pairing = pairing
        self.faults: list[Fault] = []
        """The first ones."""
        self.fault_count = 0
        self._hands = np.zeros((pairing.rules.players, SHOWDOWN + 1))
        self._totals: list[float] = []
        self._by_seat, self._by_street = _Sums(pairing.rules.players), _Sums(len(STREETS))
        self._luck: list[float] = []

    def add(self, outcome: Outcome) -> None:
        rules = self.pairing.rules
        self._hands += outcome.hands
        self._totals.append(outcome.by_seat.sum() / (rules.length * rules.players))
        self._by_seat.add(outcome.by_seat / rules.length)
        self._by_street.add(outcome.won.sum(axis=0) / (rules.length * rules.players))
        self._luck.append(outcome.luck.sum() / (rules.length * rules.players))
        self.fault_count += len(outcome.faults)
        self.faults += outcome.faults[: MOST_FAULTS_KEPT - len(self.faults)]

    @property
    def hands(self) -> int:
        return int(self._hands.sum())

    @property
    def matches(self) -> int:
        return len(self._totals)

    @property
    def rate(self) -> Estimate:
        return per_hundred(self._totals)

    def lead_over(self, other: "Result") -> Estimate:
        """On the same deals, so most of the luck cancels."""
        return per_hundred([ours - theirs for ours, theirs in zip(self._totals, other._totals, strict=True)])

    def by_position(self) -> list[Part]:
        """Per 100 hands in that position, so the rates average to the whole."""
        names, hands = position_names(self.pairing.rules.players), self._hands.sum(axis=1)
        return list(map(Part, names, map(int, hands), self._by_seat.rates()))

    def by_street(self) -> list[Part]:
        """By where the challenger's hand ended. Per 100 of all its hands: less `luck`, they are the whole."""
        return list(map(Part, STREETS, map(int, self._hands.sum(axis=0)), self._by_street.rates()))

    @property
    def luck(self) -> Estimate:
        """What it gained by whether its bets were called, which is taken out of its rate."""
        return per_hundred(self._luck)


def per_hundred(matches: Sequence[float]) -> Estimate:
    """From each match's big blinds a hand."""
    return _interval(fmean(matches), stdev(matches) if len(matches) > 1 else 0, len(matches))


def position_names(players: int) -> list[str]:
    """By seat."""
    if players == 2:
        return ["BB", "BTN"]
    early = ["UTG", *(f"UTG+{number}" for number in range(1, players))][: max(players - 6, 0)]
    return ["SB", "BB", *early, *_FROM_THE_BUTTON[: players - 2][::-1]]


class _Sums:
    """Enough of several series for their means and spreads."""

    def __init__(self, series: int) -> None:
        self._count, self._sums, self._squares = 0, np.zeros(series), np.zeros(series)

    def add(self, values: np.ndarray) -> None:
        self._count += 1
        self._sums += values
        self._squares += values**2

    def rates(self) -> list[Estimate]:
        means = self._sums / self._count
        spreads = np.sqrt(np.maximum(self._squares - self._count * means**2, 0) / max(self._count - 1, 1))
        return [_interval(mean, spread, self._count) for mean, spread in zip(means, spreads, strict=True)]


def _interval(mean: float, spread: float, count: int) -> Estimate:
    """Student's, since there may be only a few matches."""
    margin = 100 * float(stdtrit(count - 1, 0.975) * spread) / sqrt(count) if count > 1 else inf
    return Estimate(100 * float(mean), 100 * float(mean) - margin, 100 * float(mean) + margin)
