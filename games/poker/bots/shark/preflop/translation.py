"""Carrying the charts over to any table, stack and size of bet."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product, takewhile
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.bots import prices
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Spot
from games.poker.bots.shark.preflop import charts, uncharted
from games.poker.bots.shark.preflop.charts import ALL_IN, BIG_BLIND, CALL, CHECK, FOLD, RAISE, Chart, Table
from games.poker.bots.shark.preflop.game import usual_raise
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import NOT_BETS, PostKind
from games.poker.engine.betting.rules import Betting, Turn
from games.poker.equity.combos import HANDS, SIZES, Floats

LEAST_COVER, LEAST_VALUED, LEAST_WEIGHT = 0.6, 0.5, 0.05
"""Shares of a blend of charts: to play a spot by, to value an action by, and to count in it at all."""
NEAR_PRICE, NEAR_POT = 0.09, 2
"""A chart's values carry over only to pot odds this near its own, and to a pot within this factor of its."""

Amounts = float | NDArray[np.floating]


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


def policy(spot: Spot, found: Sequence[Match]) -> Policy:
    """The policy of the spot's `matches`. If there are none, it goes by equity and the pot odds."""
    if not found:
        return uncharted.play(spot)
    real = _real_actions(spot.betting)
    chances: dict[Action, Floats] = defaultdict(lambda: np.zeros(len(SIZES)))
    calls = np.zeros(len(HANDS))
    for match in found:
        for kind, mix in match.chart.mix(match.node).items():
            chances[real[kind]] += match.weight * mix
            if kind == FOLD:
                calls += match.weight * _calls_instead(spot, match) * mix[HANDS]
    by_combo = {action: chances[action][HANDS] for action in [*chances, real[FOLD], real[CALL]]}
    by_combo[real[FOLD]] = by_combo[real[FOLD]] - calls
    by_combo[real[CALL]] = by_combo[real[CALL]] + calls
    total = sum(match.weight for match in found)
    return Policy(list(by_combo), np.maximum(list(by_combo.values()), 0) / total)


def costs(betting: Betting, found: Sequence[Match]) -> dict[Action, Floats]:
    """What each action gives up, in big blinds, for the 169 hands. Those that the charts cannot value are
    left out.
    """
    call, real = betting.legal_actions().call / betting.big_blind, _real_actions(betting)
    pot = call / prices.pot_odds(betting) if call else betting.pot / betting.big_blind
    totals: dict[Action, Floats] = defaultdict(lambda: np.zeros(len(SIZES)))
    weights: dict[Action, float] = defaultdict(float)
    for match in found:
        own_call, own_pot = (each[match.node] / BIG_BLIND for each in (match.chart.calls, match.chart.pots))
        if not is_like_price(own_call, own_pot, call, pot):
            continue
        own = match.chart.costs(match.node)
        values = {}
        for kind, cost in own.items():
            value = own[FOLD if FOLD in own else CHECK] - cost
            # Where a short stack makes two of the chart's actions one, the later is the one that is meant.
            values[real[kind]] = value if kind == FOLD else repriced(value, own_call, own_pot, call, pot)
        for action, value in values.items():
            totals[action] += match.weight * value
            weights[action] += match.weight
    known = {action: totals[action] / weight for action, weight in weights.items() if weight >= LEAST_VALUED}
    best = np.max(list(known.values()), axis=0) if known else 0
    return {action: best - value for action, value in known.items()} if len(known) > 1 else {}


def is_like_price(own_call: Amounts, own_pot: Amounts, call: Amounts, pot: Amounts) -> NDArray[np.bool_]:
    """Whether a chart's own call and pot are near enough to the real ones for its values to carry over."""
    growth = np.divide(pot, own_pot)
    is_like_odds = np.abs(own_call / own_pot - call / pot) <= NEAR_PRICE
    alike: NDArray[np.bool_] = is_like_odds & (growth >= 1 / NEAR_POT) & (growth <= NEAR_POT)
    return alike


def repriced(value: Floats, own_call: Amounts, own_pot: Amounts, call: Amounts, pot: Amounts) -> Floats:
    """The value of staying in at the real price, if a hand wins the same share of the pot as in the chart."""
    return np.asarray((value + own_call) * pot / own_pot - call, float)


def _real_actions(betting: Betting) -> dict[int, Action]:
    legal = betting.legal_actions()
    return {
        FOLD: legal.give_up,
        CHECK: legal.stay,
        CALL: legal.stay,
        RAISE: usual_raise(betting),
        ALL_IN: betting.largest_raise(),
    }


def matches(spot: Spot) -> list[Match]:
    """The nodes of the charts that stand for this spot. There are none if too little of it is covered."""
    betting = spot.betting
    if not is_charted_game(betting):
        return []
    depths = _depths(prices.effective_stack(betting) / betting.big_blind)
    moves = _moves(betting)
    for seats in _seatings(betting):
        found = []
        for (depth, share), (ante, part) in product(depths, _antes(betting)):
            chart = charts.chart(Table(len(seats), depth, ante))
            for node, weight, cheap in _readings(chart, seats, moves, betting.to_act):
                if chart.covers(node):
                    found.append(Match(chart=chart, node=node, weight=share * part * weight, cheap=cheap))
        if sum(match.weight for match in found) >= LEAST_COVER:
            return found
    return []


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
    return [(depth, weight) for depth, weight in ((low, 1 - share), (high, share)) if weight > LEAST_WEIGHT]


def limpers_in(betting: Betting) -> set[int]:
    """Those outside the blinds who called before any raise. The charts have no such action."""
    blinds = {post.seat for post in betting.posts if post.kind in (PostKind.SMALL_BLIND, PostKind.BIG_BLIND)}
    unraised = takewhile(lambda turn: turn.action.kind != "raise", betting.turns)
    return {turn.seat for turn in unraised if turn.action.kind == "call"} - blinds


def _antes(betting: Betting) -> list[tuple[bool, float]]:
    """The charts without antes and with them, blended by how near they come to a big blind."""
    posts = zip(betting.posts, betting.posted, strict=True)
    share = min(sum(paid for post, paid in posts if post.kind in NOT_BETS) / betting.big_blind, 1)
    return [(ante, weight) for ante, weight in ((False, 1 - share), (True, share)) if weight > LEAST_WEIGHT]


def _seatings(betting: Betting) -> Iterator[Sequence[int | None]]:
    """Who plays each of a chart's seats, for each size of chart that could serve, the best first.

    None folds. At a table that is larger than the chart, early seats that are not in the pot drop out.
    """
    size = len(betting.stacks)
    if size == 2:
        yield [0, 1]
        return
    blinds = {post.kind: post.seat for post in betting.posts}
    limpers = limpers_in(betting)
    others = range(blinds[PostKind.BIG_BLIND] + 1, size)
    acted = {turn.seat for turn in betting.turns if turn.action.kind != "fold"}
    involved = {betting.to_act, *acted} - limpers
    is_opened_early = not involved.isdisjoint(others[:-4])
    for room in (7, 4) if is_opened_early else (4,):
        if betting.to_act not in limpers and len(involved.intersection(others)) <= room:
            kept = sorted(sorted(others, key=lambda seat: (seat in involved, seat))[-room:])
            middle = [*[None] * (room - len(kept)), *(None if seat in limpers else seat for seat in kept)]
            yield [blinds.get(PostKind.SMALL_BLIND), blinds[PostKind.BIG_BLIND], *middle]


def _moves(betting: Betting) -> list[tuple[Turn, float]]:
    """Each turn, and its size as a share of the pot."""
    moves, state = [], betting.from_the_start()
    for turn in betting.turns:
        moves.append((turn, (turn.action.to - state.bet) / (state.pot + state.legal_actions().call)))
        state.apply(turn.action)
    return moves


def _readings(
    chart: Chart, seats: Sequence[int | None], moves: Sequence[tuple[Turn, float]], to_act: int | None
) -> list[Reading]:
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
    for turn, size in moves:
        if turn.seat in seats:
            readings = [
                new
                for old in arrive(readings, turn.seat)
                for new in _follow(chart, reading=old, action=turn.action, size=size)
            ]
        elif turn.action.kind == "raise":
            return []
    return arrive(readings, to_act)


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
