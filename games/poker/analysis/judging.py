"""Holding many decisions before the flop against the charts, all at once.

A real spot lies between charts, and has its own price. So a decision costs the least that any neighbouring
chart makes of it, at the chart's price or at the real one: a doubt goes in the player's favour.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.analysis.choices import Act, Choices, Gap, acts_of
from games.poker.bots.coach import NEAR
from games.poker.bots.shark.preflop import charts, translation
from games.poker.bots.shark.preflop.charts import BIG_BLIND, DEPTHS, Table
from games.poker.bots.shark.preflop.spots import LETTERS, ChartSpot

LEAST_DEPTH, MOST_DEPTH, MOST_ANTES = 3, 400, 1.6
"""In big blinds. Beyond these, the nearest chart is too far off."""
TABLES = [Table(*each) for each in product(charts.TABLES, DEPTHS, (False, True))]
_NO_NODE = -1
_PLAYER_BITS = 4

Rows = NDArray[np.intp]
Shares = NDArray[np.float32]


class Verdicts(NamedTuple):
    """Each has a row for each decision."""

    gaps: NDArray[np.uint8]
    """A `Gap`. The rest mean something only where there is none."""
    mixes: Shares
    """How often the charts take each `Act` with those cards."""
    costs: Shares
    """In big blinds. It is NaN for an action that the charts cannot value, such as a limp."""
    tables: NDArray[np.uint8]
    """Which of `TABLES` is the nearest that has the spot."""


class _Lookup(NamedTuple):
    """A chart, laid out to be asked about many nodes at once."""

    children: Rows
    """By node and `Act`. The root, which is nobody's child, stands for an action that the node lacks."""
    chances: NDArray[np.uint8]
    """The chart's own, but 0 at the root."""


def judge(choices: Choices) -> Verdicts:
    count = len(choices)
    depth, antes, call, pot, to = (
        choices[name].astype(np.float32) for name in ("depth", "antes", "call", "pot", "to")
    )
    cells, acts, gaps = choices["cell"].astype(np.intp), choices["act"].astype(np.intp), choices["gap"].copy()
    gaps[(gaps == 0) & ((depth < LEAST_DEPTH) | (depth > MOST_DEPTH))] = Gap.STACKS
    gaps[(gaps == 0) & (antes > MOST_ANTES)] = Gap.RULES
    acts[(acts == Act.RAISE) & (to * NEAR >= depth)] = Act.ALL_IN

    mixes, costs = np.zeros((count, len(Act)), np.float32), np.full(count, np.nan, np.float32)
    in_chart, matched, valued, nearest = np.zeros((4, count), np.float32)
    tables = np.zeros(count, np.uint8)
    for number, rows, nodes, weights in _matches(choices, np.flatnonzero(gaps == 0), depth, antes):
        chart, lookup = charts.chart(TABLES[number]), _lookup(TABLES[number])
        in_chart[rows] += weights
        own_call, own_pot = chart.calls[nodes] / BIG_BLIND, chart.pots[nodes] / BIG_BLIND
        alike = np.flatnonzero(translation.is_like_price(own_call, own_pot, call[rows], pot[rows]))
        rows, nodes, weights = rows[alike], nodes[alike], weights[alike]
        matched[rows] += weights
        tables[rows[weights > nearest[rows]]] = number
        nearest[rows] = np.maximum(nearest[rows], weights)

        children = lookup.children.take(nodes, axis=0)
        chances = lookup.chances.take(children * chart.chances.shape[1] + cells[rows, None]).astype(
            np.float32
        )
        mixes[rows] += chances * (weights / (chances @ np.ones(len(Act), np.float32)))[:, None]

        taken = children[np.arange(len(rows)), acts[rows]]
        ratio = chart.totals[taken] / BIG_BLIND / np.maximum(to[rows], 1)
        known = (taken > 0) & ((acts[rows] != Act.RAISE) | ((ratio >= 1 / NEAR) & (ratio <= NEAR)))
        valued[rows[known]] += weights[known]
        is_dear = known & (chart.losses[taken, cells[rows]] > 0)
        costs[rows[known & ~is_dear]] = 0
        dear = rows[is_dear]
        found = _costs(TABLES[number], nodes[is_dear], cells[dear], acts[dear], call[dear], pot[dear])
        costs[dear] = np.fmin(costs[dear], found)

    gaps[(gaps == 0) & (in_chart < translation.LEAST_COVER)] = Gap.LINE
    gaps[(gaps == 0) & (matched < translation.LEAST_COVER)] = Gap.SIZES
    costs[(gaps != 0) | (valued < translation.LEAST_VALUED)] = np.nan
    mixes /= np.maximum(matched, 1e-9)[:, None]
    return Verdicts(gaps, mixes, costs, tables)


def spot_of(choice: np.void, table: int) -> ChartSpot:
    """The chart's own spot for a decision that it covers. `table` is from its verdict."""
    _, letters = _seated(int(choice["line"]), int(choice["players"]))
    return ChartSpot.find(TABLES[table], letters)


def _costs(table: Table, nodes: Rows, cells: Rows, acts: Rows, call: Shares, pot: Shares) -> Shares:
    """What each action gives up: the less of its costs at the chart's price and at the real one."""
    chart, children, each = charts.chart(table), _lookup(table).children[nodes], np.arange(len(nodes))
    own = np.where(children > 0, charts.cost_of(chart.losses[children, cells[:, None]]), np.inf)
    giving_up = own[each, np.where(children[:, Act.FOLD] > 0, Act.FOLD, Act.CHECK)]
    own_call, own_pot = chart.calls[nodes, None] / BIG_BLIND, chart.pots[nodes, None] / BIG_BLIND
    values = translation.repriced(giving_up[:, None] - own, own_call, own_pot, call[:, None], pot[:, None])
    values[:, Act.FOLD] = np.where(children[:, Act.FOLD] > 0, 0, -np.inf)
    least: Shares = np.minimum(own[each, acts], values.max(axis=1) - values[each, acts]).astype(np.float32)
    return least


def _matches(
    choices: Choices, rows: Rows, depth: Shares, antes: Shares
) -> Iterator[tuple[int, Rows, Rows, Shares]]:
    """For each chart: its place in `TABLES`, the rows that it has, their nodes, and its weights."""
    keys = choices["line"][rows] << _PLAYER_BITS | choices["players"][rows]
    lines = np.unique(keys)
    line_of_row = np.searchsorted(lines, keys)
    seated = [_seated(*divmod(key, 1 << _PLAYER_BITS)) for key in lines.tolist()]
    sizes = np.array([charts.TABLES.index(size) for size, _ in seated], np.intp)[line_of_row]

    place = np.interp(np.log(depth[rows]), np.log(DEPTHS), range(len(DEPTHS))).astype(np.float32)
    lower = place.astype(np.intp)
    deeper, with_antes = place - lower.astype(np.float32), np.minimum(antes[rows], 1)
    for (step, share), (ante, part) in product(
        ((0, 1 - deeper), (1, deeper)), ((0, 1 - with_antes), (1, with_antes))
    ):
        used = np.flatnonzero((share > translation.LEAST_WEIGHT) & (part > translation.LEAST_WEIGHT))
        numbers = (sizes[used] * len(DEPTHS) + lower[used] + step) * 2 + ante
        for number in np.flatnonzero(np.bincount(numbers)).tolist():
            its = used[numbers == number]
            node_of_line = np.zeros(len(lines), np.intp)
            for line in np.flatnonzero(np.bincount(line_of_row[its])).tolist():
                node_of_line[line] = _node(number, seated[line][1])
            its = its[node_of_line[line_of_row[its]] != _NO_NODE]
            yield number, rows[its], node_of_line[line_of_row[its]], share[its] * part[its]


@lru_cache(maxsize=20_000)
def _seated(line: int, players: int) -> tuple[int, str]:
    """The size of chart that serves, and the line in it. Seats that the table lacks fold first.

    As for the shark, six seats serve a larger table whose early players have all folded.
    """
    letters = "".join(LETTERS[act] for act in acts_of(line))
    for size in charts.TABLES:
        early_folds = LETTERS[Act.FOLD] * abs(players - size)
        if players <= size:
            return size, early_folds + letters
        if size > 2 and letters.startswith(early_folds):
            return size, letters.removeprefix(early_folds)
    return size, LETTERS[Act.CHECK]  # No chart starts with a check.


@lru_cache(maxsize=50_000)
def _node(table: int, letters: str) -> int:
    children, node = _lookup(TABLES[table]).children, 0
    for letter in letters:
        if not (node := int(children[node, LETTERS.index(letter)])):
            return _NO_NODE
    return node if np.count_nonzero(children[node]) > 1 else _NO_NODE


@cache
def _lookup(table: Table) -> _Lookup:
    chart = charts.chart(table)
    nodes = np.arange(len(chart.kinds))
    children = np.zeros((len(nodes), len(Act)), np.intp)
    children[nodes.repeat(np.diff(chart.firsts)), chart.kinds[1:]] = nodes[1:]
    chances = chart.chances.copy()
    chances[0] = 0
    return _Lookup(children, chances)
