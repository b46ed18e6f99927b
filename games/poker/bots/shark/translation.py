"""Carrying the charts over to any table, stack and size of bet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile
from math import log
from typing import NamedTuple

import numpy as np

from games.poker.bots import prices
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Spot
from games.poker.bots.shark import charts, uncharted
from games.poker.bots.shark.charts import ALL_IN, CALL, CHECK, FOLD, RAISE, Chart
from games.poker.bots.shark.training import usual_raise
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import HANDS, Floats

LEAST_COVER = 0.6


class Reading(NamedTuple):
    """One way to see the hand so far as a node of a chart."""

    node: int
    weight: float
    cheap: float = 0.0
    """How far the last raise was so small that it should be seen as no raise."""


class Match(NamedTuple):
    """A reading, with its chart and its share of the blend."""

    chart: Chart
    node: int
    weight: float
    cheap: float


def is_charted_game(betting: Betting) -> bool:
    """The charts were trained with no limit and no straddle."""
    return betting.limit is Limit.NO and prices.live_blind(betting) == betting.big_blind


def before_the_flop(spot: Spot) -> Policy:
    """The charts' policy. Where they do not have the spot, it goes by equity and the pot odds."""
    betting, legal = spot.betting, spot.betting.legal_actions()
    if not (found := matches(spot)):
        return uncharted.play(spot)
    real = {
        FOLD: legal.give_up,
        CHECK: legal.stay,
        CALL: legal.stay,
        RAISE: usual_raise(betting),
        ALL_IN: betting.largest_raise(),
    }
    chances: dict[Action, Floats] = defaultdict(lambda: np.zeros(len(HANDS)))
    for match in found:
        for kind, mix in match.chart.mix(match.node).items():
            stays = _calls_instead(spot, match) if kind == FOLD else 0.0
            chances[real[kind]] += match.weight * (1 - stays) * mix[HANDS]
            chances[legal.stay] += match.weight * stays * mix[HANDS]
    return Policy(list(chances), np.array(list(chances.values())) / sum(match.weight for match in found))


def matches(spot: Spot) -> list[Match]:
    """The nodes of the charts that stand for this spot. There are none if too little of it is covered."""
    if not is_charted_game(spot.betting):
        return []
    found, seats = [], _chart_seats(spot.betting)
    for depth, share in (
        _depths(prices.effective_stack(spot.betting) / spot.betting.big_blind) if seats else ()
    ):
        chart = charts.chart(len(seats), depth)
        for node, weight, cheap in _readings(chart, seats, spot.betting):
            if chart.covers(node):
                found.append(Match(chart=chart, node=node, weight=share * weight, cheap=cheap))
    return found if sum(match.weight for match in found) >= LEAST_COVER else []


def _calls_instead(spot: Spot, match: Match) -> Floats | float:
    """The share of the chart's folds that become calls, since the chart never weighed this price."""
    if match.chart.omits_call(match.node) and spot.betting.bet > spot.betting.big_blind:
        return np.maximum(1 - uncharted.play(spot).likelihood(Action("fold")), match.cheap)
    return match.cheap


def _depths(big_blinds: float) -> list[tuple[int, float]]:
    """The two nearest, blended."""
    stack = min(max(big_blinds, charts.DEPTHS[0]), charts.DEPTHS[-1])
    low = max(d for d in charts.DEPTHS if d <= stack)
    high = min(d for d in charts.DEPTHS if d >= stack)
    share = 0 if low == high else log(stack / low) / log(high / low)
    return [(depth, weight) for depth, weight in ((low, 1 - share), (high, share)) if weight > 0.05]


def limpers_in(betting: Betting) -> set[int]:
    """Those outside the blinds who called before any raise. The charts have no such action."""
    blinds = {post.seat for post in betting.posts if post.kind in (PostKind.SMALL_BLIND, PostKind.BIG_BLIND)}
    unraised = takewhile(lambda turn: turn.action.kind != "raise", betting.turns)
    return {turn.seat for turn in unraised if turn.action.kind == "call"} - blinds


def _chart_seats(betting: Betting) -> Sequence[int | None]:
    """Who plays each of a chart's seats.

    None folds. At a large table, early seats that are not in the pot drop out.
    """
    size = len(betting.stacks)
    if size == 2:
        return [0, 1]
    blinds = {post.kind: post.seat for post in betting.posts}
    limpers = limpers_in(betting)
    others = range(blinds[PostKind.BIG_BLIND] + 1, size)
    involved = {
        betting.to_act,
        *(turn.seat for turn in betting.turns if turn.action.kind != "fold"),
    } - limpers
    kept = sorted(sorted(others, key=lambda seat: (seat in involved, seat))[-4:])
    if betting.to_act in limpers or len(involved.intersection(others)) > 4:
        return []
    middle = [None if seat in limpers else seat for seat in kept]
    return [blinds.get(PostKind.SMALL_BLIND), blinds[PostKind.BIG_BLIND], *[None] * (4 - len(kept)), *middle]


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

    readings = [Reading(0, 1.0)]
    state = betting.from_the_start()
    for turn in betting.turns:
        size = (turn.action.to - state.bet) / (state.pot + state.legal_actions().call)
        if turn.seat in seats:
            readings = [
                new
                for old in arrive(readings, turn.seat)
                for new in _follow(chart, reading=old, action=turn.action, size=size)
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
