"""Walking the charts, for people: the spots before the flop by position, action and depth."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from games.kit.chance import Source, below
from games.kit.errors import InvalidInput, require_choice
from games.poker.bots.shark import charts
from games.poker.bots.shark.charts import ALL_IN, FOLD, RAISE, Chart
from games.poker.equity.combos import HANDS, SIZES, Floats

POSITIONS = {
    2: ("Big blind", "Button"),
    6: ("Small blind", "Big blind", "Lojack", "Hijack", "Cutoff", "Button"),
}
LETTERS = "fxcra"
"""A line is written as a letter for each of `charts.KINDS`."""


@dataclass(frozen=True)
class ChartSpot:
    players: int
    depth: int
    line: str
    nodes: Sequence[int]
    """From the root to here."""

    @classmethod
    def find(cls, players: str, depth: str, line: str) -> Self:
        size = int(require_choice(players, [*map(str, charts.TABLES)], field="players", what="table size"))
        stack = int(require_choice(depth, [*map(str, charts.DEPTHS)], field="depth", what="depth"))
        chart, nodes = charts.chart(size, stack), [0]
        for letter in line:
            child = chart.children(nodes[-1]).get(LETTERS.find(letter))
            if child is None or chart.actors[child] < 0:
                raise InvalidInput(
                    "That line of play is not in the chart, or it ends the betting.", field="line"
                )
            nodes.append(child)
        return cls(size, stack, line, nodes)

    @property
    def chart(self) -> Chart:
        return charts.chart(self.players, self.depth)

    def position(self, node: int) -> str:
        return POSITIONS[self.players][int(self.chart.actors[node])]

    def label(self, child: int) -> str:
        kind = self.chart.kinds[child]
        return (
            f"Raise to {self.chart.totals[child] / 100:.3g}"
            if kind == RAISE
            else charts.KINDS[kind].capitalize()
        )

    def mix(self) -> dict[int, Floats]:
        return self.chart.mix(self.nodes[-1])

    def reach(self) -> Floats:
        """How often each hand gets here, by its own earlier actions."""
        reach, chart = np.ones(len(SIZES)), self.chart
        for node, child in zip(self.nodes, self.nodes[1:], strict=False):
            if chart.actors[node] == chart.actors[self.nodes[-1]]:
                reach *= chart.mix(node)[int(chart.kinds[child])]
        return reach


def draw_question(players: str, depth: str, source: Source) -> tuple[ChartSpot, int]:
    """A spot and a combo from hands of self-play.

    Most plain folds are passed over, since they teach little.
    """
    while True:
        spot = ChartSpot.find(players, depth, "")
        combos = [below(len(HANDS), source) for _ in range(spot.players)]
        while True:
            combo, mix = combos[spot.chart.actors[spot.nodes[-1]]], spot.mix()
            chances = {kind: each[HANDS[combo]] for kind, each in mix.items()}
            if len(mix) > 1 and below(40 if chances.get(FOLD) == 1 else 5, source) == 0:
                return spot, combo
            luck = below(1000, source) / 1000
            kind = next((kind for kind in chances if (luck := luck - chances[kind]) < 0), ALL_IN)
            child = spot.chart.children(spot.nodes[-1]).get(kind)
            if child is None or spot.chart.actors[child] < 0:
                break
            spot = ChartSpot(spot.players, spot.depth, spot.line + LETTERS[kind], [*spot.nodes, child])
