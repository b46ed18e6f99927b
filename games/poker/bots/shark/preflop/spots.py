"""Walking the charts, for people: the spots before the flop by position, action and depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from games.kit.chance import Source, below
from games.kit.errors import InvalidInput, require_choice
from games.poker.bots.shark.player import shark
from games.poker.bots.shark.preflop import charts
from games.poker.bots.shark.preflop.charts import ALL_IN, BIG_BLIND, FOLD, RAISE, Chart, Table
from games.poker.engine.betting.rules import Betting
from games.poker.equity.combos import HANDS, SIZES, Floats

POSITIONS = {
    2: ("Big blind", "Button"),
    6: ("Small blind", "Big blind", "Lojack", "Hijack", "Cutoff", "Button"),
    9: ("Small blind", "Big blind", "UTG", "UTG+1", "UTG+2", "Lojack", "Hijack", "Cutoff", "Button"),
}
LETTERS = "fxcra"
"""A line is written as a letter for each of `charts.KINDS`."""


class Option(NamedTuple):
    letter: str
    label: str
    chances: Floats
    """For the 169 hands."""
    goes_on: bool
    """Whether the chart has a next player's turn after it."""
    costs: Floats | None = None
    """For each hand, in big blinds, if the chart has them."""


def table_named(players: str, depth: str, *, ante: bool = False) -> Table:
    size = int(require_choice(players, [*map(str, charts.TABLES)], field="players", what="table size"))
    stack = int(require_choice(depth, [*map(str, charts.DEPTHS)], field="depth", what="depth"))
    return Table(size, stack, ante)


@dataclass(frozen=True)
class ChartSpot:
    table: Table
    line: str
    nodes: Sequence[int]
    """From the root to here."""

    @classmethod
    def find(cls, table: Table, line: str) -> Self:
        chart, nodes = charts.chart(table), [0]
        for letter in line:
            child = chart.children(nodes[-1]).get(LETTERS.find(letter))
            if child is None or chart.actors[child] < 0:
                raise InvalidInput(
                    "That line of play is not in the chart, or it ends the betting.", field="line"
                )
            nodes.append(child)
        return cls(table, line, nodes)

    @property
    def chart(self) -> Chart:
        return charts.chart(self.table)

    def position(self, node: int) -> str:
        return POSITIONS[self.table.players][int(self.chart.actors[node])]

    def label(self, child: int) -> str:
        return _label(self.chart.kinds[child], self.chart.totals[child])

    @property
    def covered(self) -> bool:
        return self.chart.covers(self.nodes[-1])

    @property
    def omits_call(self) -> bool:
        return self.chart.omits_call(self.nodes[-1])

    def betting(self) -> Betting:
        """The line, played out at a table of equal stacks."""
        return self.table.first_turn().after(*map(self.chart.action, self.nodes[1:]))

    def options(self) -> list[Option]:
        """The chart's actions, or where it does not cover the spot, what the shark does without it."""
        children = self.chart.children(self.nodes[-1])
        if self.covered:
            labels = {kind: self.label(child) for kind, child in children.items()}
            mix, costs = self.mix(), self.chart.costs(self.nodes[-1])
        else:
            labels, mix, costs, betting = {}, {}, {}, self.betting()
            policy = shark(betting, ())
            for action, chances in zip(policy.actions, policy.chances, strict=True):
                kind = charts.kind_of(action, betting)
                labels[kind] = _label(kind, action.to)
                mix[kind] = np.bincount(HANDS, chances) / SIZES
        going_on = {kind for kind, child in children.items() if self.chart.actors[child] >= 0}
        return [
            Option(LETTERS[kind], labels[kind], mix[kind], goes_on=kind in going_on, costs=costs.get(kind))
            for kind in sorted(mix)
        ]

    def mix(self) -> dict[int, Floats]:
        return self.chart.mix(self.nodes[-1])

    def reach(self) -> Floats:
        """How often each hand gets here, by its own earlier actions."""
        reach, chart = np.ones(len(SIZES)), self.chart
        for node, child in zip(self.nodes, self.nodes[1:], strict=False):
            if chart.actors[node] == chart.actors[self.nodes[-1]]:
                reach *= chart.mix(node)[int(chart.kinds[child])]
        return reach


def flop_after(table: Table, line: str) -> tuple[Betting, Floats]:
    """The betting after a line that leads to a flop, and each seat's weight for the 169 hands."""
    chart, betting, node = charts.chart(table), table.first_turn(), 0
    weights = np.ones((table.players, len(SIZES)))
    for kind in map(LETTERS.index, line):
        weights[chart.actors[node]] *= chart.mix(node)[kind]
        node = chart.children(node)[kind]
        betting.apply(chart.action(node))
    return betting, weights


def _label(kind: int, total: int) -> str:
    return f"Raise to {total / BIG_BLIND:.3g}" if kind == RAISE else charts.KINDS[kind].capitalize()


def draw_question(table: Table, source: Source) -> tuple[ChartSpot, int]:
    """A spot and a combo from hands of self-play.

    Most plain folds are passed over, since they teach little.
    """
    while True:
        spot = ChartSpot.find(table, "")
        combos = [below(len(HANDS), source) for _ in range(table.players)]
        while spot.chart.children(spot.nodes[-1]):
            combo = combos[spot.chart.actors[spot.nodes[-1]]]
            mix = spot.mix()
            chances = {kind: each[HANDS[combo]] for kind, each in mix.items()}
            if spot.covered and below(40 if chances.get(FOLD) == 1 else 5, source) == 0:
                return spot, combo
            luck = below(1000, source) / 1000
            kind = next((kind for kind in chances if (luck := luck - chances[kind]) < 0), ALL_IN)
            child = spot.chart.children(spot.nodes[-1]).get(kind)
            if child is None or spot.chart.actors[child] < 0:
                break
            spot = ChartSpot(table, spot.line + LETTERS[kind], [*spot.nodes, child])
