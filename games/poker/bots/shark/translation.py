"""Carrying the charts over to any table, stack and size of bet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np

from games.poker.bots import regular
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Spot
from games.poker.bots.shark import charts
from games.poker.bots.shark.charts import ALL_IN, CALL, CHECK, FOLD, RAISE, Chart
from games.poker.bots.shark.training import usual_raise
from games.poker.engine.actions import BIG_BLIND, SMALL_BLIND, Action
from games.poker.engine.betting import Betting
from games.poker.equity.combos import HANDS, Floats


class Reading(NamedTuple):
    """One way to see the hand so far as a node of a chart."""

    node: int
    weight: float
    cheap: float = 0.0
    """How far the last raise was so small that it should be seen as no raise."""


def before_the_flop(spot: Spot) -> Policy:
    """Where no chart has the spot, it goes by equity against the ranges and the pot odds."""
    betting, legal = spot.betting, spot.betting.legal_actions()
    real = {
        FOLD: legal.give_up,
        CHECK: legal.stay,
        CALL: legal.stay,
        RAISE: usual_raise(betting),
        ALL_IN: betting.largest_raise(),
    }
    chances: dict[Action, Floats] = defaultdict(lambda: np.zeros(len(HANDS)))
    covered, seats = 0.0, _chart_seats(betting)
    for depth, share in _depths(regular.effective_stack(spot) / betting.big_blind) if seats else ():
        chart = charts.chart(len(seats), depth)
        for node, weight, cheap in _readings(chart, seats, betting):
            covered += share * weight
            for kind, mix in chart.mix(node).items():
                stays = cheap * (kind == FOLD)
                chances[real[kind]] += share * weight * (1 - stays) * mix[HANDS]
                chances[legal.stay] += share * weight * stays * mix[HANDS]
    if covered < 0.6:
        return regular.play(spot)
    return Policy(list(chances), np.array(list(chances.values())) / covered)


def _depths(big_blinds: float) -> list[tuple[int, float]]:
    """The two nearest, blended."""
    stack = min(max(big_blinds, charts.DEPTHS[0]), charts.DEPTHS[-1])
    low, high = max(d for d in charts.DEPTHS if d <= stack), min(d for d in charts.DEPTHS if d >= stack)
    share = 0 if low == high else log(stack / low) / log(high / low)
    return [(depth, weight) for depth, weight in ((low, 1 - share), (high, share)) if weight > 0.05]


def _chart_seats(betting: Betting) -> Sequence[int | None]:
    """Who plays each of a chart's seats.

    None folds. At a large table, early seats that are not in the pot drop out.
    """
    size = len(betting.stacks)
    if size == 2:
        return [0, 1]
    blinds = {post.kind: post.seat for post in betting.posts}
    raised, limpers = False, set()
    for turn in betting.turns:
        raised |= turn.action.kind == "raise"
        if turn.action.kind == "call" and not raised and turn.seat not in blinds.values():
            limpers.add(turn.seat)
    others = range(blinds[BIG_BLIND] + 1, size)
    involved = {
        betting.to_act,
        *(turn.seat for turn in betting.turns if turn.action.kind != "fold"),
    } - limpers
    kept = sorted(sorted(others, key=lambda seat: (seat in involved, seat))[-4:])
    if betting.to_act in limpers or len(involved.intersection(others)) > 4:
        return []
    middle = [None if seat in limpers else seat for seat in kept]
    return [blinds.get(SMALL_BLIND), blinds[BIG_BLIND], *[None] * (4 - len(kept)), *middle]


def _readings(chart: Chart, seats: Sequence[int | None], betting: Betting) -> list[Reading]:
    def arrive(readings: Sequence[Reading], seat: int | None) -> list[Reading]:
        """Fold the seats that nobody plays, and keep the readings in which it is then this seat's turn."""
        found = []
        for reading in readings:
            node = reading.node
            while (
                chart.actors[node] >= 0 and seats[chart.actors[node]] is None and FOLD in chart.children(node)
            ):
                node = chart.children(node)[FOLD]
            if chart.actors[node] >= 0 and seats[chart.actors[node]] == seat:
                found.append(reading._replace(node=node))
        return found

    readings, state = [Reading(0, 1.0)], Betting(betting.starting_stacks, betting.posts, betting.big_blind)
    for turn in betting.turns:
        size = (turn.action.to - state.bet) / (state.pot + state.legal_actions().call)
        if turn.seat in seats:
            readings = [
                new for old in arrive(readings, turn.seat) for new in _follow(chart, old, turn.action, size)
            ]
        elif turn.action.kind == "raise":
            return []
        state.apply(turn.action)
    return arrive(readings, betting.to_act)


def _follow(chart: Chart, reading: Reading, action: Action, size: float) -> Iterator[Reading]:
    """A raise between two sizes is split between them by the pseudo-harmonic rule (Ganzfried and
    Sandholm, 2013).
    """
    children = chart.children(reading.node)
    if action.kind != "raise":
        if (kind := charts.KINDS.index(action.kind)) in children:
            yield reading._replace(node=children[kind])
        return

    def as_smaller(small: float, large: float) -> float:
        return float(np.clip((large - size) * (1 + small) / ((large - small) * (1 + size)), 0, 1))

    sized = [children[kind] for kind in (RAISE, ALL_IN) if kind in children]
    if len(sized) == 2 and size > chart.sizes[sized[0]]:
        smaller = as_smaller(*chart.sizes[sized])
        yield Reading(sized[0], reading.weight * smaller)
        yield Reading(sized[1], reading.weight * (1 - smaller))
    elif sized:
        yield Reading(sized[0], reading.weight, as_smaller(0, chart.sizes[sized[0]]))
