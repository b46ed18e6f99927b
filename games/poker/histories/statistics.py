"""Adding up the facts of many hands. All of them must be in one unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.equity.combos import Floats
from games.poker.histories import facts as f

Facts = NDArray[np.void]


class Measure(NamedTuple):
    """Of the hands with all the flags of `among`, the share that also have `doing`."""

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
        f.DECIDED,
        f.ENTERED,
    ),
    Measure("PFR", "Raised before the flop, of the hands with a decision there.", f.DECIDED, f.RAISED),
    Measure(
        "3-bet",
        "Raised again, of the hands in which there was just one raise to face before the flop.",
        f.FACED_A_RAISE,
        f.RERAISED,
    ),
    Measure(
        "C-bet",
        "Continuation bet: bet the flop as the last raiser before it, when nobody had bet first.",
        f.COULD_CONTINUE,
        f.CONTINUED,
    ),
    AGGRESSION,
    Measure(
        "Went to showdown", "Reached a showdown, of the hands that saw the flop.", f.SAW_FLOP, f.SHOWDOWN
    ),
    Measure(
        "Won at showdown",
        "Won some of the pot, of the showdowns whose result is known.",
        f.SHOWDOWN | f.TOLD,
        f.WON,
    ),
]
_FLAGS = np.arange(2 * f.WON)


class Figure(NamedTuple):
    measure: Measure
    value: float | None
    sample: int


@dataclass(frozen=True)
class Line:
    hands: int
    told: int
    """The hands whose result is known. They are the sample for the money."""
    net: int
    """In hundredths."""
    per_hundred: float | None
    figures: Sequence[Figure]


@dataclass(frozen=True)
class Report:
    overall: Line
    by_position: Mapping[str, Line]
    winnings: Floats
    """After each hand, from 0, in whole units."""
    adjusted: Floats
    cells: Sequence[tuple[int, float]]
    """For each of the 169 starting hands, how many there were and the big blinds won."""


class Opponent(NamedTuple):
    key: int
    line: Line
    seen_at: tuple[int, int]
    """A part of the facts, and a row in it that is theirs."""


def unpack(packed: bytes) -> Facts:
    return np.frombuffer(packed, f.FACTS)


def report(own: Facts) -> Report:
    """On one player, from their facts in order."""
    positions = zip(f.POSITIONS.values(), _lines(own, own["position"], len(f.POSITIONS)), strict=True)
    net, cells = np.concatenate([[0], own["net"]]) / 100, own["cell"].astype(np.intp)
    counts = np.bincount(cells, own["flags"] & f.TOLD != 0, f.NO_CELL).astype(int)
    won = np.bincount(cells, own["net"] / own["big_blind"], f.NO_CELL)
    return Report(
        _lines(own, np.zeros(len(own), np.intp), 1)[0],
        {position: line for position, line in positions if line.hands},
        net.cumsum(),
        (net - np.concatenate([[0], own["luck"]]) / 100).cumsum(),
        list(zip(counts[: f.NO_CELL].tolist(), won[: f.NO_CELL].tolist(), strict=True)),
    )


def opponents(parts: Sequence[Facts], skip: int, most: int) -> tuple[list[Opponent], int]:
    """Those with the most hands, and how many there are in all."""
    keys = [np.where(part["flags"] & f.YOURS, np.uint64(0), part["player"]) for part in parts]
    everybody = np.concatenate(keys)
    everybody.sort()
    starts = np.flatnonzero(np.concatenate([everybody[:1] != 0, everybody[1:] != everybody[:-1]]))
    counts = np.diff(starts, append=len(everybody))
    wanted = np.sort(everybody[starts[np.argsort(-counts, kind="stable")[skip : skip + most]]])

    # A first look at 16 bits of each key spares most rows the search.
    likely, rows, groups, seen = np.zeros(1 << 16, bool), [], [], np.zeros((len(wanted), 2), int)
    likely[wanted.astype(np.uint16)] = True
    for number, (part, found) in enumerate(zip(parts, keys, strict=True)):
        at = np.flatnonzero(likely[found.astype(np.uint16)])
        group = np.searchsorted(wanted[:-1], found[at])
        at, group = at[hit := wanted[group] == found[at]], group[hit]
        seen[group, 0], seen[group, 1] = number, at
        rows.append(part.take(at).data)
        groups.append(group)
    lines = _lines(unpack(b"".join(rows)), np.concatenate(groups), len(wanted))
    listed = [
        Opponent(key, line, (*place,))
        for key, line, place in zip(wanted.tolist(), lines, seen.tolist(), strict=True)
    ]
    return sorted(listed, key=lambda each: -each.line.hands), len(starts)


def _lines(facts: Facts, numbers: NDArray[np.integer], size: int) -> list[Line]:
    groups = numbers.astype(np.intp)
    counts = np.bincount(groups * len(_FLAGS) + facts["flags"], minlength=size * len(_FLAGS)).reshape(
        size, len(_FLAGS)
    )
    nets = np.zeros(size, np.int64)
    np.add.at(nets, groups, np.ascontiguousarray(facts["net"]))
    blinds = np.bincount(groups, facts["net"] / facts["big_blind"], size)
    bets, calls = (np.bincount(groups, facts[name], size).astype(int).tolist() for name in ("bets", "calls"))

    def having(flags: int) -> list[int]:
        totals: list[int] = counts[:, _FLAGS & flags == flags].sum(axis=1).tolist()
        return totals

    columns = []
    for measure in MEASURES:
        if measure is AGGRESSION:
            parts = [(bet, call, bet + call) for bet, call in zip(bets, calls, strict=True)]
        else:
            parts = [
                (did, of, of)
                for did, of in zip(having(measure.among | measure.doing), having(measure.among), strict=True)
            ]
        columns.append([Figure(measure, did / of if of else None, sample) for did, of, sample in parts])
    return [
        Line(
            hands,
            told,
            int(nets[n]),
            100 * float(blinds[n]) / told if told else None,
            [column[n] for column in columns],
        )
        for n, (hands, told) in enumerate(zip(having(0), having(f.TOLD), strict=True))
    ]
