"""A simulation's totals as measures, for the page, the spreadsheet and the terminal alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import Totals
from games.highcard.records import Side
from games.kit import estimates
from games.kit.estimates import Estimate

HEADINGS = {
    "seat_wins": "Wins by seat",
    "strategy_wins": "Wins by strategy",
    "endings": "Games that nobody won",
    "mean_rounds": "Length",
    "mean_points": "Mean points",
}
ENDINGS = {"tie": "Tie", "cycle": "Cycle", "capped": "Round cap"}


@dataclass(frozen=True)
class Measure:
    group: str
    name: str
    total: int
    estimate: Estimate
    is_share: bool = True

    @property
    def value(self) -> str:
        return self._write(self.estimate.value)

    @property
    def interval(self) -> str:
        low, high = self.estimate.low, self.estimate.high
        return "" if low == high else f"{self._write(low)} to {self._write(high)}"

    def _write(self, number: float) -> str:
        return f"{number:.2%}" if self.is_share else f"{number:,.2f}"


def measures(setup: Setup, totals: Totals) -> Iterator[Measure]:
    games = totals.games

    def share(group: str, name: str, hits: int) -> Measure:
        return Measure(group=group, name=name, total=hits, estimate=estimates.share(hits, games))

    for name, wins in zip(setup.names, totals.wins, strict=True):
        yield share("seat_wins", name, wins)
    for strategy in dict.fromkeys(setup.strategies):
        seats = [seat for seat, each in enumerate(setup.strategies) if each == strategy]
        yield share("strategy_wins", strategy, sum(totals.wins[seat] for seat in seats))
    for kind, label in ENDINGS.items():
        yield share("endings", label, totals.kinds[kind])
    rounds = sum(length * times for length, times in totals.lengths.items())
    yield Measure(
        group="mean_rounds",
        name="Mean rounds",
        total=rounds,
        estimate=estimates.mean(totals.lengths),
        is_share=False,
    )
    for name, points in zip(setup.names, totals.points, strict=True):
        mean = points / games
        no_interval = Estimate(mean, low=mean, high=mean)
        yield Measure(group="mean_points", name=name, total=points, estimate=no_interval, is_share=False)


def side_by_side(sides: Sequence[Side]) -> dict[str, dict[str, list[Measure | None]]]:
    """By heading and then by name, each setup's measure."""
    table: dict[str, dict[str, list[Measure | None]]] = {heading: {} for heading in HEADINGS.values()}
    for column, side in enumerate(sides):
        for measure in measures(*side):
            table[HEADINGS[measure.group]].setdefault(measure.name, [None] * len(sides))[column] = measure
    return table


def sheet(sides: Sequence[Side]) -> Iterator[Sequence[object]]:
    """The rows of the spreadsheet, header first."""
    yield ["setup", "measure", "name", "games", "total", "value", "low_95", "high_95"]
    for number, (setup, totals) in enumerate(sides, 1):
        if not totals.games:
            continue
        for each in measures(setup, totals):
            value, low, high = (round(figure, 6) for figure in each.estimate)
            interval: Sequence[object] = (low, high) if low < high else ("", "")
            yield [number, each.group, each.name, totals.games, each.total, value, *interval]
        for length, times in sorted(totals.lengths.items()):
            yield [number, "games_of_length", length, totals.games, times, times / totals.games, "", ""]
