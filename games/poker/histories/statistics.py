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


def unpack(packed: bytes) -> Facts:
    return np.frombuffer(packed, f.FACTS)


def report(facts: Facts, name: str = "") -> Report:
    """On the named player, or on you."""
    own = _rows(facts, facts["player"] == f.player_key(name) if name else facts["flags"] & f.YOURS != 0)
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


def opponents(facts: Facts, skip: int, most: int) -> tuple[list[tuple[int, Line]], int]:
    """Those with the most hands, each with a row of the facts that is theirs; and how many there are."""
    keys = np.where(facts["flags"] & f.YOURS, np.uint64(0), facts["player"])
    players, counts = np.unique(keys, return_counts=True)
    players, counts = players[players != 0], counts[players != 0]
    ranked = players[np.argsort(-np.minimum(counts, 30_000).astype(np.int16), kind="stable")]
    wanted = np.sort(ranked[skip : skip + most])
    # A first look at 16 bits of each key spares most rows the search.
    likely = np.zeros(1 << 16, bool)
    likely[wanted.astype(np.uint16)] = True
    rows = np.flatnonzero(likely[keys.astype(np.uint16)])
    places = np.zeros(1 << 16, np.intp)
    places[wanted.astype(np.uint16)] = np.arange(len(wanted))
    found = keys[rows]
    groups = (
        places[found.astype(np.uint16)]
        if likely.sum() == len(wanted)
        else np.searchsorted(wanted[:-1], found)
    )
    hit = wanted[groups] == found
    rows, groups, examples = rows[hit], groups[hit], np.zeros(len(wanted), np.intp)
    examples[groups] = rows
    lines = zip(examples.tolist(), _lines(facts.take(rows), groups, len(wanted)), strict=True)
    return sorted(lines, key=lambda pair: -pair[1].hands), len(players)


def _rows(facts: Facts, chosen: NDArray[np.bool_]) -> Facts:
    return facts.take(np.flatnonzero(chosen))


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
