"""The leak report: your habits before the flop, ranked by what they cost against the charts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from math import prod
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from games.kit.estimates import Estimate, mean_of_sums, share
from games.poker.analysis import judging
from games.poker.analysis.choices import Act, Choices, Gap
from games.poker.analysis.facts import NO_CELL, has_flags
from games.poker.analysis.flags import Flag
from games.poker.analysis.sheets import DAY, UNDATED, Found, Mask, joined, timestamp
from games.poker.analysis.situations import BY_NUMBER, SHAPE, Habit, is_in_situation, situations_of
from games.poker.equity.combos import Floats

LEAST_DECISIONS, LEAST_MISTAKES = 30, 5
"""With fewer, nothing is claimed of a habit."""
LEAST_COST = 0.05
"""In bb/100. A habit that costs less is within the charts' own error."""
SAME_SHARE = 0.02
MOST_MONTHS = 24


@dataclass(frozen=True)
class Decisions:
    """Decisions before the flop, and the hands that they are counted over."""

    choices: Choices
    numbers: NDArray[np.int64]
    """Of each decision's hand."""
    played: NDArray[np.int64]
    hands_played: NDArray[np.int64]
    """When each of your hands was played, but for those in which your cards are not known."""

    @classmethod
    def among(cls, found: Sequence[Found], habit: Habit | None = None) -> Self:
        """All the decisions of these hands, or those in a habit's kind of spot."""
        lines, choices = joined([each.lines for each in found]), joined([each.choices for each in found])
        hand = np.arange(len(lines)).repeat(lines["choices"])
        counts = has_flags(lines["own"], Flag.YOURS)
        counts[hand[choices["gap"] == Gap.CARDS.value]] = False
        if habit:
            rows = np.flatnonzero(is_in_situation(choices, habit))
            choices, hand = choices.take(rows), hand[rows]
        return cls(choices, lines["number"][hand], lines["played"][hand], lines["played"][counts])

    @cached_property
    def verdicts(self) -> judging.Verdicts:
        return judging.judge(self.choices)

    @property
    def covered(self) -> Mask:
        found: Mask = self.verdicts.gaps == Gap.NONE.value
        return found

    def mistakes(self, habit: Habit) -> NDArray[np.intp]:
        """The rows in which the habit's action cost something, the costliest first."""
        costs = self.verdicts.costs
        is_habit = is_in_situation(self.choices, habit) & (self.choices["act"] == habit.act.value)
        rows = np.flatnonzero(is_habit & (costs > 0))
        return rows[np.argsort(-costs[rows], kind="stable")]


class Sample(NamedTuple):
    """A habit over some hands."""

    hands: int
    decisions: int
    times: int
    """How many of them were the habit's action."""
    charts_times: float
    mistakes: int
    lost: float
    """In big blinds."""
    squares: float

    @property
    def yours(self) -> Estimate:
        return share(self.times, self.decisions)

    @property
    def charts(self) -> float:
        return self.charts_times / self.decisions

    @property
    def cost(self) -> Estimate:
        """In bb/100."""
        return mean_of_sums(100 * self.lost, 100**2 * self.squares, self.hands)

    @property
    def is_enough(self) -> bool:
        return self.decisions >= LEAST_DECISIONS

    @property
    def is_off_chart(self) -> bool:
        """Whether it is a regular action that the charts lack altogether, such as a limp."""
        return self.is_enough and self.times >= LEAST_MISTAKES and not (self.charts_times or self.mistakes)

    @property
    def is_leak(self) -> bool:
        if not self.is_enough or self.mistakes < LEAST_MISTAKES:
            return False
        return self.cost.low > 0 and self.cost.value >= LEAST_COST


class Leak(NamedTuple):
    habit: Habit
    sample: Sample
    months: Sequence[tuple[date, Sample]]
    """The oldest first."""

    @property
    def sentence(self) -> str:
        yours, charts = self.sample.yours.value, self.sample.charts
        words = self.habit.sentence(yours, charts)
        is_which_hands = self.sample.mistakes and yours < charts + SAME_SHARE
        return f"{words} It is which hands you {self.habit.verb} that costs." if is_which_hands else words


class Report(NamedTuple):
    hands: int
    judged: int
    """The decisions that the charts could value."""
    unvalued: int
    """Those in a spot that they cover, but with an action that they lack."""
    gaps: Mapping[Gap, int]
    cost: Estimate | None
    """Of all mistakes, in bb/100. None if there are too few decisions."""
    leaks: Sequence[Leak]
    """The costliest first."""
    unproven: int
    """Habits with a mistake, which are too rare or too cheap to call a leak."""
    off_chart: Sequence[Leak]
    """The commonest first."""

    @property
    def left_out(self) -> int:
        return self.unvalued + sum(self.gaps.values())


class Grid(NamedTuple):
    """By starting hand, in one kind of spot."""

    yours: Floats
    """How many times you took each `Act`."""
    charts: Floats
    """And how many times the charts would have."""


def report(decisions: Decisions) -> Report:
    costs, hands = decisions.verdicts.costs, len(decisions.hands_played)
    counter = _Counter(decisions)
    samples = {BY_NUMBER[number]: counter.sample(BY_NUMBER[number]) for number in counter.taken()}
    leaks = [Leak(habit, each, counter.months(habit)) for habit, each in samples.items() if each.is_leak]
    off_chart = [Leak(habit, each, []) for habit, each in samples.items() if each.is_off_chart]
    known = 100 * costs[~np.isnan(costs)].astype(float)
    gaps = np.bincount(decisions.verdicts.gaps, minlength=len(Gap)).tolist()
    return Report(
        hands=hands,
        judged=len(known),
        unvalued=gaps[Gap.NONE] - len(known),
        gaps={gap: gaps[gap] for gap in Gap if gap and gaps[gap]},
        cost=mean_of_sums(known.sum(), known @ known, hands) if len(known) >= LEAST_DECISIONS else None,
        leaks=sorted(leaks, key=lambda leak: -leak.sample.lost),
        unproven=sum(each.mistakes > 0 for each in samples.values()) - len(leaks),
        off_chart=sorted(off_chart, key=lambda leak: -leak.sample.times),
    )


def leak_of(decisions: Decisions, habit: Habit) -> Leak:
    """One habit, whether or not it proves to be a leak."""
    counter = _Counter(decisions)
    return Leak(habit, counter.sample(habit), counter.months(habit))


def grid_of(decisions: Decisions) -> Grid:
    rows = np.flatnonzero(decisions.covered)
    cells = decisions.choices["cell"][rows]
    yours, charts = np.zeros((2, NO_CELL, len(Act)))
    np.add.at(yours, (cells, decisions.choices["act"][rows]), 1)
    np.add.at(charts, cells, decisions.verdicts.mixes[rows].astype(float))
    return Grid(yours, charts)


class _Counter:
    """The sums of a `Sample`, by habit and period. The first period is all that is older, or undated."""

    def __init__(self, decisions: Decisions) -> None:
        self._months = _months(decisions.hands_played)
        starts = [timestamp(month) for month in self._months]
        periods = len(starts) + 1
        self._hands = np.bincount(np.searchsorted(starts, decisions.hands_played, "right"), minlength=periods)

        rows = np.flatnonzero(decisions.covered)
        period = np.searchsorted(starts, decisions.played[rows], "right")
        situations = period * prod(SHAPE) + situations_of(decisions.choices)[rows]
        habits = situations + decisions.choices["act"][rows]
        costs = np.nan_to_num(decisions.verdicts.costs[rows]).astype(float)
        mixes = decisions.verdicts.mixes.take(rows, axis=0)

        def count(places: NDArray[np.intp], weights: NDArray[np.floating] | Mask | None = None) -> Floats:
            found = np.bincount(places, weights, minlength=periods * prod(SHAPE))
            return found.reshape(periods, prod(SHAPE)).astype(float)

        self._times = count(habits)
        self._charts_times = np.sum([count(situations + act, mixes[:, act]) for act in Act], axis=0)
        self._mistakes, self._lost, self._squares = (
            count(habits, each) for each in (costs > 0, costs, costs**2)
        )

    def taken(self) -> list[int]:
        """The numbers of the habits whose action was ever taken."""
        numbers: list[int] = np.flatnonzero(self._times.sum(axis=0)).tolist()
        return numbers

    def sample(self, habit: Habit, periods: slice = slice(None)) -> Sample:
        number = habit.number
        situation = number - habit.act
        return Sample(
            hands=int(self._hands[periods].sum()),
            decisions=int(self._times[periods, situation : situation + len(Act)].sum()),
            times=int(self._times[periods, number].sum()),
            charts_times=float(self._charts_times[periods, number].sum()),
            mistakes=int(self._mistakes[periods, number].sum()),
            lost=float(self._lost[periods, number].sum()),
            squares=float(self._squares[periods, number].sum()),
        )

    def months(self, habit: Habit) -> list[tuple[date, Sample]]:
        dated = [(month, self.sample(habit, slice(at, at + 1))) for at, month in enumerate(self._months, 1)]
        return [(month, sample) for month, sample in dated if sample.decisions]


def _months(played: NDArray[np.int64]) -> list[date]:
    """The latest months with a hand in them, the oldest first."""
    days = np.unique(played[played != UNDATED] // DAY).tolist()
    return sorted({date.fromordinal(day).replace(day=1) for day in days})[-MOST_MONTHS:]
