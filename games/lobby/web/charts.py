"""The geometry of charts. `components/chart.html` draws them, in a box 1,000 wide and high."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

import numpy as np
from numpy.typing import NDArray

SIZE = 1000
MOST_POINTS = 500
BINS = 50


@dataclass(frozen=True)
class Axis:
    ticks: Sequence[float]

    @classmethod
    def spanning(cls, low: float, high: float, *, whole: bool = True, steps: int = 5) -> "Axis":
        step = round_step(((high - low) or 1) / steps, whole=whole)
        first = floor(low / step)
        return cls([round(n * step, 9) for n in range(first, max(ceil(high / step), first + 1) + 1)])

    def place(self, value: float) -> float:
        return round(SIZE * (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0]), 1)

    @property
    def labels(self) -> list[str]:
        return [f"{tick:,.10g}" for tick in self.ticks]


@dataclass(frozen=True)
class NamedAxis(Axis):
    """Its ticks have names, such as dates."""

    names: Sequence[str]

    @property
    def labels(self) -> list[str]:
        return list(self.names)


@dataclass(frozen=True)
class Chart:
    across: Axis
    up: Axis
    paths: Mapping[str, str]
    filled: bool = False
    marks: Sequence[float] = ()
    """Values across to draw a line at."""

    @property
    def grid(self) -> str:
        return "".join(f"M0 {self.up.place(tick)}H{SIZE}" for tick in self.up.ticks)

    @property
    def marked(self) -> str:
        return "".join(f"M{self.across.place(mark)} 0V{SIZE}" for mark in self.marks)


def round_step(least: float, *, whole: bool = True) -> float:
    """The first of 1, 2, 5, 10, 20 and so on that is at least `least`."""
    power = 10.0 ** floor(log10(least))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
    return max(round(step), 1) if whole else step


def lines(
    series: Mapping[str, Sequence[float] | NDArray[np.float64]],
    marks: Sequence[float] = (),
    *,
    whole: bool = True,
    across: Axis | None = None,
) -> Chart:
    """Each series against its index."""
    values = [value for each in series.values() for value in (float(np.min(each)), float(np.max(each)))]
    across = across or Axis.spanning(0, max(map(len, series.values())) - 1, steps=7)
    up = Axis.spanning(min(0, *values), max(0, *values), whole=whole)
    paths = {
        name: _path(((at, float(each[at])) for at in _thinned(len(each))), across, up)
        for name, each in series.items()
    }
    return Chart(across, up, paths, marks=marks)


def falling(points: Sequence[tuple[int, float]], target: float) -> Chart:
    """Percentages on their way down to a target, on a scale of powers of ten."""
    logs = [(x, log10(max(y, target / 2))) for x, y in points]
    powers = range(floor(log10(target / 2)), ceil(max(log10(target * 2), *(y for _, y in logs))) + 1)
    across, up = (
        Axis.spanning(0, points[-1][0], steps=7),
        NamedAxis(powers, [f"{10**each:g}%" for each in powers]),
    )
    level = [(across.ticks[0], log10(target)), (across.ticks[-1], log10(target))]
    return Chart(across, up, {"So far": _path(logs, across, up), "Target": _path(level, across, up)})


def histogram(series: Mapping[str, Mapping[int, float]], marks: Sequence[float] = ()) -> Chart:
    """The percentage of each series in each bin. The top thousandth would squash the rest, so it goes."""
    low = min(min(counts) for counts in series.values())
    high = max([*(quantile(counts, 0.999) for counts in series.values()), *marks])
    width = int(round_step((high - low + 1) / BINS))
    edges = range(low // width * width, int(high) + width + 1, width)
    shares = {name: _binned(counts, edges) for name, counts in series.items()}
    across = Axis.spanning(min([edges[0], *marks]), edges[-1], steps=7)
    up = Axis.spanning(0, max(map(max, shares.values())), whole=False)

    def outline(heights: Sequence[float]) -> str:
        tops = [(edges[at + side], height) for at, height in enumerate(heights) for side in (0, 1)]
        return _path([(edges[0], 0), *tops, (edges[-1], 0)], across, up)

    return Chart(across, up, {name: outline(each) for name, each in shares.items()}, filled=True, marks=marks)


def quantile(counts: Mapping[int, float], share: float) -> int:
    """The least value that this share of the counts does not exceed."""
    left = share * sum(counts.values())
    for value in sorted(counts):
        if (left := left - counts[value]) <= 0:
            break
    return value


def _binned(counts: Mapping[int, float], edges: range) -> list[float]:
    shares, total = [0.0] * (len(edges) - 1), sum(counts.values())
    for value, times in counts.items():
        if value < edges[-1]:
            shares[(value - edges[0]) // edges.step] += 100 * times / total
    return shares


def _thinned(points: int) -> list[int]:
    """The indexes to draw: evenly spaced, about `MOST_POINTS` at most, and always the last."""
    return [*range(0, points - 1, ceil(points / MOST_POINTS)), points - 1]


def _path(points: Iterable[tuple[float, float]], across: Axis, up: Axis) -> str:
    return "M" + " ".join(f"{across.place(x):g},{SIZE - up.place(y):.1f}" for x, y in points)
