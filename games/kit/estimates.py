"""Rates and means from samples, with their 95% confidence intervals."""

from collections.abc import Mapping
from math import sqrt
from typing import NamedTuple

Z95 = 1.959964


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    def differs_from(self, other: "Estimate") -> bool:
        """Whether chance alone is an unlikely cause of the gap, taking the two as independent."""
        return abs(self.value - other.value) > sqrt(self.margin**2 + other.margin**2)


def share(hits: int, trials: int) -> Estimate:
    """The rate of hits, with Wilson's interval, which stays inside 0 to 1 even with no hits."""
    middle = (hits + Z95**2 / 2) / (trials + Z95**2)
    margin = Z95 * sqrt(hits * (trials - hits) / trials + Z95**2 / 4) / (trials + Z95**2)
    return Estimate(hits / trials, max(middle - margin, 0), min(middle + margin, 1))


def mean(counts: Mapping[int, int]) -> Estimate:
    """The mean, from how many times each value was seen."""
    size = sum(counts.values())
    average = sum(value * times for value, times in counts.items()) / size
    variance = sum((value - average) ** 2 * times for value, times in counts.items()) / max(size - 1, 1)
    margin = Z95 * sqrt(variance / size)
    return Estimate(average, average - margin, average + margin)


def mean_of_sums(total: float, squares: float, size: int) -> Estimate:
    """The mean of `size` values, from their sum and the sum of their squares."""
    average = total / size
    margin = Z95 * sqrt(max(squares - total * average, 0) / max(size - 1, 1) / size)
    return Estimate(average, average - margin, average + margin)
