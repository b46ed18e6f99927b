"""The leak report, and one leak in detail."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.lobby.errors import NotFound
from games.lobby.throttling.gate import costly
from games.poker.analysis import leaks
from games.poker.analysis.leaks import Grid, Leak, Report
from games.poker.analysis.search import Search
from games.poker.analysis.situations import HABITS, Habit
from games.poker.records import Kept
from games.poker.repository import collection, finding

COSTLIEST = 10


class Mistake(NamedTuple):
    kept: Kept
    cost: float
    """In big blinds."""


class Detail(NamedTuple):
    leak: Leak
    grid: Grid
    costliest: Sequence[Mistake]


def habit_named(slug: str) -> Habit:
    if slug not in HABITS:
        raise NotFound("There is no leak by that name.")
    return HABITS[slug]


def report(visitor: int, search: Search) -> Report:
    with costly():
        return leaks.report(finding.decisions(visitor, search))


def detail(visitor: int, search: Search, habit: Habit) -> Detail:
    with costly():
        decisions = finding.decisions(visitor, search, habit)
        rows = decisions.mistakes(habit)[:COSTLIEST]
        costs = dict(
            zip(
                decisions.numbers[rows].tolist(),
                np.take(decisions.verdicts.costs, rows).tolist(),
                strict=True,
            )
        )
        costliest = [Mistake(kept, costs[kept.number]) for kept in collection.load(list(costs), visitor)]
        return Detail(leaks.leak_of(decisions, habit), leaks.grid_of(decisions), costliest)
