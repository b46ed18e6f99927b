"""Adding up the facts of many hands. All of them must be in one unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.kit.estimates import Estimate, mean_of_sums, share
from games.kit.words import counted
from games.poker.analysis.facts import NO_CELL, Facts, has_flags
from games.poker.analysis.flags import Flag
from games.poker.analysis.measures import AGGRESSION, DEEDS, HEADLINES, MEASURES, Measure
from games.poker.analysis.positions import Position
from games.poker.analysis.sheets import joined
from games.poker.equity.combos import Floats

LEAST_FOR_AN_INTERVAL, LEAST_FOR_A_VERDICT = 100, 1000
"""In hands. A few large pots make most of a result, so the spread of a small sample is itself a guess."""

_YOU = np.uint64(0)
"""In place of your own key, among your opponents'. It sorts first."""


class Figure(NamedTuple):
    """One measure of one player."""

    measure: Measure
    times: int
    sample: int

    @property
    def value(self) -> float | None:
        """None if they never had the chance."""
        whole = self.sample - self.times if self.measure is AGGRESSION else self.sample
        return self.times / whole if whole else None

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.value is None:
            return None
        _, low, high = share(self.times, self.sample)
        if self.measure is AGGRESSION:
            return low / (1 - low), high / (1 - high) if high < 1 else inf
        return low, high


class Money(NamedTuple):
    """A sum over the hands whose result is known."""

    total: int
    """In hundredths."""
    hands: int
    rate: Estimate | None
    """In big blinds for every 100 hands."""

    @property
    def has_interval(self) -> bool:
        return self.hands >= LEAST_FOR_AN_INTERVAL


@dataclass(frozen=True)
class Line:
    """A row of a table of statistics."""

    hands: int
    won: Money
    figures: Sequence[Figure]


class Part(NamedTuple):
    """A sum of money that the report gives beside the whole result."""

    name: str
    deed: str
    """A key of `DEEDS`, for the hands that make it up."""
    money: Money


@dataclass(frozen=True)
class Report:
    """All the statistics of one player."""

    overall: Line
    parts: Sequence[Part]
    by_position: Mapping[Position, Line]
    by_stakes: Mapping[int, Line]
    """By the big blind, in hundredths. It has only the headline figures."""
    series: Mapping[str, Floats]
    """Each kind of winnings after each hand, from 0, in whole units."""
    cells: Sequence[tuple[int, float]]
    """For each of the 169 starting hands, how many there were and the big blinds won."""


class Opponent(NamedTuple):
    key: int
    line: Line
    seen_at: tuple[int, int]
    """A part of the facts, and a row in it that is theirs."""


def report(own: Facts, big_blinds: Sequence[int] = ()) -> Report:
    """The report on one player, from their facts with the oldest first. `big_blinds` get a line each."""
    by_position = lines_of(own, own["position"], max(Position) + 1)
    net, blind, is_known = (
        own["net"].astype(float),
        own["big_blind"].astype(float),
        has_flags(own, Flag.RESULT_KNOWN),
    )
    at_showdown = np.where(has_flags(own, Flag.SHOWDOWN), net, 0)
    amounts = {
        ("All-in adjusted", "all_in"): net - own["luck"],
        ("With showdown", "showdown"): at_showdown,
        ("Without showdown", "no_showdown"): net - at_showdown,
    }
    series = {"Won": net} | {name: each for (name, _), each in amounts.items()}
    amounts["Rake paid", "paid_rake"] = own["rake"].astype(float) * is_known
    known = int(is_known.sum())

    def money(each: Floats, total: int | None = None) -> Money:
        blinds = each / blind
        return _money(round(each.sum()) if total is None else total, known, blinds.sum(), blinds @ blinds)

    figures = [
        Figure(measure, sum(each.times for each in column), sum(each.sample for each in column))
        for measure, column in zip(
            MEASURES, zip(*(line.figures for line in by_position), strict=True), strict=True
        )
    ]
    cells = own["cell"].astype(np.intp)
    times_held = np.bincount(cells, weights=is_known, minlength=NO_CELL).astype(int)
    blinds_won = np.bincount(cells, weights=net / blind, minlength=NO_CELL)
    return Report(
        overall=Line(len(own), money(net, sum(line.won.total for line in by_position)), figures),
        parts=[Part(name, deed, money(each)) for (name, deed), each in amounts.items()],
        by_position={each: by_position[each] for each in Position if by_position[each].hands},
        by_stakes=_by_stakes(own, big_blinds),
        series={name: np.concatenate([[0], each.cumsum()]) / 100 for name, each in series.items()},
        cells=list(zip(times_held[:NO_CELL].tolist(), blinds_won[:NO_CELL].tolist(), strict=True)),
    )


def win_rate_in_words(won: Money, name: str = "") -> str:
    """What the sample can and cannot show. With no name it speaks to you."""
    who = "they" if name else "you"
    if won.rate is None or won.hands < LEAST_FOR_A_VERDICT:
        return (
            f"With {counted(won.hands, 'hand')}, this shows what happened, and not whether {who} win or lose "
            "in the long run: a few large pots decide it."
        )
    value, low, high = won.rate
    if low > 0 or high < 0:
        verb, least, most = ("win", low, high) if low > 0 else ("lose", -high, -low)
        return (
            f"Luck alone is unlikely to explain this: in these games {who} {verb}, at between {least:,.1f} "
            f"and {most:,.1f} bb/100. It cannot say where in that range, or how other games would go."
        )
    words = (
        f"These hands cannot tell whether {who} win or lose: "
        f"luck could move the rate by {won.rate.margin:,.1f} bb/100 either way."
    )
    if abs(value) < won.rate.margin / 30:
        return words
    needed = float(f"{won.hands * (won.rate.margin / value) ** 2:.2g}")
    return f"{words} At this rate it would take about {needed:,.0f} hands."


def _by_stakes(own: Facts, big_blinds: Sequence[int]) -> dict[int, Line]:
    if not big_blinds:
        return {}
    groups, stored = np.full(len(own), len(big_blinds)), np.ascontiguousarray(own["big_blind"])
    for group, big_blind in enumerate(big_blinds):
        groups[stored == np.float32(big_blind)] = group
    lines = lines_of(own, groups, len(big_blinds) + 1, HEADLINES)
    return {big_blind: line for big_blind, line in zip(big_blinds, lines, strict=False) if line.hands}


def opponents(parts: Sequence[Facts], skip: int, most: int) -> tuple[list[Opponent], int]:
    """One page of the opponents, those with the most hands first, and how many there are in all."""
    keys = [np.where(has_flags(part, Flag.YOURS), _YOU, part["player"]) for part in parts]
    ranked = _commonest_first(keys)
    wanted = np.sort(ranked[skip : skip + most])

    # A first look at 16 bits of each key spares most rows the search.
    may_be_wanted = np.zeros(1 << 16, bool)
    may_be_wanted[wanted.astype(np.uint16)] = True
    their_facts, groups = [], []
    seen_at = np.zeros((len(wanted), 2), int)
    for number, (part, part_keys) in enumerate(zip(parts, keys, strict=True)):
        rows = np.flatnonzero(may_be_wanted[part_keys.astype(np.uint16)])
        group = np.searchsorted(wanted[:-1], part_keys[rows])
        is_wanted = wanted[group] == part_keys[rows]
        rows, group = rows[is_wanted], group[is_wanted]
        seen_at[group, 0] = number
        seen_at[group, 1] = rows
        their_facts.append(part.take(rows))
        groups.append(group)

    lines = lines_of(joined(their_facts), np.concatenate(groups), len(wanted))
    listed = [
        Opponent(key, line, seen_at=(part, row))
        for key, line, (part, row) in zip(wanted.tolist(), lines, seen_at.tolist(), strict=True)
    ]
    return sorted(listed, key=lambda each: -each.line.hands), len(ranked)


def _commonest_first(keys: Sequence[NDArray[np.uint64]]) -> NDArray[np.uint64]:
    """Each key once, but for your own. `np.unique` would sort a second copy of them all."""
    everybody = np.concatenate(keys)
    everybody.sort()
    is_new = np.concatenate([everybody[:1] != _YOU, everybody[1:] != everybody[:-1]])
    starts = np.flatnonzero(is_new)
    counts = np.diff(starts, append=len(everybody))
    return everybody[starts[np.argsort(-counts, kind="stable")]]


def lines_of(
    facts: Facts, group_of_row: NDArray[np.integer], size: int, measures: Sequence[Measure] = MEASURES
) -> list[Line]:
    """A line for each of `size` groups of rows."""
    groups = group_of_row.astype(np.intp)
    # Few sets of flags ever occur. Each group's are counted once, and every measure sums those counts.
    pairs, counts = np.unique(groups << 32 | facts["flags"], return_counts=True)
    nets = np.zeros(size, np.int64)
    np.add.at(nets, groups, np.ascontiguousarray(facts["net"]))  # `bincount` would add them as floats.
    blinds = facts["net"] / facts["big_blind"]
    blinds_won, squares = (np.bincount(groups, each, size).tolist() for each in (blinds, blinds**2))

    def hands_with(flags: int) -> list[int]:
        having = pairs & int(flags) == int(flags)
        totals: list[int] = np.bincount(pairs >> 32, counts * having, size).astype(int).tolist()
        return totals

    def figures_of(measure: Measure) -> list[Figure]:
        if measure is AGGRESSION:
            bets, calls = (np.bincount(groups, facts[name], size).astype(int) for name in ("bets", "calls"))
            times, samples = bets.tolist(), (bets + calls).tolist()
        else:
            times = hands_with(measure.among_flags | DEEDS[measure.doing].flags)
            samples = hands_with(measure.among_flags)
        return [Figure(measure, *each) for each in zip(times, samples, strict=True)]

    columns = [figures_of(measure) for measure in measures]
    hands, with_result = hands_with(0), hands_with(Flag.RESULT_KNOWN)
    return [
        Line(
            hands=hands[group],
            won=_money(int(nets[group]), with_result[group], blinds_won[group], squares[group]),
            figures=[column[group] for column in columns],
        )
        for group in range(size)
    ]


def _money(total: int, hands: int, blinds: float, squares: float) -> Money:
    """`blinds` is the total in big blinds, and `squares` the sum of each hand's, squared."""
    return Money(total, hands, mean_of_sums(100 * blinds, 100**2 * squares, hands) if hands else None)
