"""Adding up the facts of many hands. All of them must be in one unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.analysis.facts import NO_CELL, Facts, Flag, Position, has_flag
from games.poker.analysis.sheets import joined
from games.poker.equity.combos import Floats


class Measure(NamedTuple):
    """A statistic: of the hands with all the flags of `among`, the share that also have `doing`."""

    name: str
    definition: str
    among: int = 0
    doing: int = 0


AGGRESSION = Measure(
    "Aggression", "After the flop: bets and raises for each call. The sample counts all three."
)
MEASURES = [
    Measure(
        "VPIP",
        "Put chips in by choice before the flop, of the hands with a decision there.",
        among=Flag.HAD_A_DECISION,
        doing=Flag.PUT_CHIPS_IN,
    ),
    Measure(
        "PFR",
        "Raised before the flop, of the hands with a decision there.",
        among=Flag.HAD_A_DECISION,
        doing=Flag.RAISED,
    ),
    Measure(
        "3-bet",
        "Raised again, of the hands in which there was just one raise to face before the flop.",
        among=Flag.FACED_ONE_RAISE,
        doing=Flag.THREE_BET,
    ),
    Measure(
        "C-bet",
        "Continuation bet: bet the flop as the last raiser before it, when nobody had bet first.",
        among=Flag.COULD_C_BET,
        doing=Flag.C_BET,
    ),
    AGGRESSION,
    Measure(
        "Went to showdown",
        "Reached a showdown, of the hands that saw the flop.",
        among=Flag.SAW_FLOP,
        doing=Flag.SHOWDOWN,
    ),
    Measure(
        "Won at showdown",
        "Won some of the pot, of the showdowns whose result is known.",
        among=Flag.SHOWDOWN | Flag.RESULT_KNOWN,
        doing=Flag.WON,
    ),
]
_FLAG_SETS = np.arange(2 * max(Flag))
"""Every value that a seat's flags can have."""

_YOU = np.uint64(0)
"""In place of your own key, among your opponents'. It sorts first."""


class Figure(NamedTuple):
    """One measure of one player. It has no value if they never had the chance."""

    measure: Measure
    value: float | None
    sample: int


@dataclass(frozen=True)
class Line:
    """A row of a table of statistics."""

    hands: int
    with_result: int
    """The hands whose result is known. They are the sample for the money."""
    net: int
    """In hundredths."""
    per_hundred: float | None
    """Big blinds won in 100 hands."""
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Report:
    """All the statistics of one player."""

    overall: Line
    by_position: Mapping[str, Line]
    winnings: Floats
    """After each hand, from 0, in whole units."""
    adjusted: Floats
    """The same, with each all-in counted at its equity."""
    cells: Sequence[tuple[int, float]]
    """For each of the 169 starting hands, how many there were and the big blinds won."""


class Opponent(NamedTuple):
    key: int
    line: Line
    seen_at: tuple[int, int]
    """A part of the facts, and a row in it that is theirs."""


def report(own: Facts) -> Report:
    """The report on one player, from their facts with the oldest first."""
    [overall] = _lines(own, np.zeros(len(own), np.intp), 1)
    by_position = _lines(own, own["position"], max(Position) + 1)
    nets = np.concatenate([[0], own["net"]]) / 100
    luck = np.concatenate([[0], own["luck"]]) / 100
    cells = own["cell"].astype(np.intp)
    times_held = np.bincount(cells, weights=has_flag(own, Flag.RESULT_KNOWN), minlength=NO_CELL).astype(int)
    blinds_won = np.bincount(cells, weights=own["net"] / own["big_blind"], minlength=NO_CELL)
    return Report(
        overall=overall,
        by_position={each.label: by_position[each] for each in Position if by_position[each].hands},
        winnings=nets.cumsum(),
        adjusted=(nets - luck).cumsum(),
        cells=list(zip(times_held[:NO_CELL].tolist(), blinds_won[:NO_CELL].tolist(), strict=True)),
    )


def opponents(parts: Sequence[Facts], skip: int, most: int) -> tuple[list[Opponent], int]:
    """One page of the opponents, those with the most hands first, and how many there are in all."""
    keys = [np.where(has_flag(part, Flag.YOURS), _YOU, part["player"]) for part in parts]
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

    lines = _lines(joined(their_facts), np.concatenate(groups), len(wanted))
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


def _lines(facts: Facts, group_of_row: NDArray[np.integer], size: int) -> list[Line]:
    """A line for each of `size` groups of rows."""
    groups = group_of_row.astype(np.intp)
    # One pass counts each group's hands with each set of flags. Every measure is a sum of those counts.
    width = len(_FLAG_SETS)
    counts = np.bincount(groups * width + facts["flags"], minlength=size * width).reshape(size, width)
    nets = np.zeros(size, np.int64)
    np.add.at(nets, groups, np.ascontiguousarray(facts["net"]))  # `bincount` would add them as floats.
    blinds_won = np.bincount(groups, weights=facts["net"] / facts["big_blind"], minlength=size)

    def hands_with(flags: int) -> list[int]:
        totals: list[int] = counts[:, _FLAG_SETS & flags == flags].sum(axis=1).tolist()
        return totals

    def total_of(field: str) -> list[int]:
        totals: list[int] = np.bincount(groups, weights=facts[field], minlength=size).astype(int).tolist()
        return totals

    def figures_of(measure: Measure) -> list[Figure]:
        if measure is AGGRESSION:
            pairs = zip(total_of("bets"), total_of("calls"), strict=True)
            return [Figure(measure, _ratio(bets, calls), sample=bets + calls) for bets, calls in pairs]
        pairs = zip(hands_with(measure.among | measure.doing), hands_with(measure.among), strict=True)
        return [Figure(measure, _ratio(did, could), sample=could) for did, could in pairs]

    columns = [figures_of(measure) for measure in MEASURES]
    hands, with_result = hands_with(0), hands_with(Flag.RESULT_KNOWN)
    return [
        Line(
            hands=hands[group],
            with_result=with_result[group],
            net=int(nets[group]),
            per_hundred=_ratio(100 * float(blinds_won[group]), with_result[group]),
            figures=[column[group] for column in columns],
        )
        for group in range(size)
    ]


def _ratio(part: float, whole: int) -> float | None:
    return part / whole if whole else None
