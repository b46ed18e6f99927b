"""Many hands side by side, so that searching and adding up run at NumPy's speed."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from typing import Final, NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.histories import facts as f
from games.poker.histories.search import Search
from games.poker.histories.statistics import Facts

NO_COMBO, UNDATED, DAY = 1326, 0, 86_400
LINE: Final = np.dtype(
    [
        ("number", "<i8"),
        ("played", "<i8"),
        ("pot", "<f8"),
        ("stakes", "<u2"),
        ("combo", "<u2"),
        ("players", "u1"),
        ("disputed", "?"),
        ("own", f.FACTS),
    ]
)
"""One hand. If you have no seat in it, `own` has only the big blind."""
Lines = NDArray[np.void]


class Stakes(NamedTuple):
    unit: str
    big_blind: int
    hands: int
    own: int
    """Those in which you have a seat."""


class Entry(NamedTuple):
    """What a sheet is made from."""

    number: int
    played: datetime | None
    unit: str
    big_blind: int
    pot: float
    disputed: bool
    seat: int | None
    combo: int | None
    facts: bytes


class Sheet(NamedTuple):
    stakes: Sequence[Stakes]
    lines: bytes
    facts: bytes = b""
    """Every seat of every hand. It is fetched only when somebody else's play is asked about."""


def make(entries: Iterable[Entry]) -> Sheet:
    size, stakes, rows, own, seats = f.FACTS.itemsize, dict[tuple[str, int], list[int]](), [], [], []
    for number, played, unit, big_blind, pot, disputed, seat, combo, facts in entries:
        counts = stakes.setdefault((unit, big_blind), [len(stakes), 0, 0])
        counts[1:] = counts[1] + 1, counts[2] + (seat is not None)
        time = (
            _start_of(played) + 3600 * played.hour + 60 * played.minute + played.second if played else UNDATED
        )
        rows.append(
            (
                number,
                time,
                pot,
                counts[0],
                NO_COMBO if combo is None else combo,
                len(facts) // size,
                disputed,
                0,
            )
        )
        own.append(bytes(size) if seat is None else facts[seat * size : (seat + 1) * size])
        seats.append(facts)
    lines = np.array(rows, LINE)
    lines["own"] = np.frombuffer(b"".join(own), f.FACTS)
    lines["own"]["big_blind"] = np.array([big_blind for _, big_blind in stakes])[lines["stakes"]]
    return Sheet(
        [Stakes(*key, *counts[1:]) for key, counts in stakes.items()], lines.tobytes(), b"".join(seats)
    )


class Found(NamedTuple):
    lines: Lines
    facts: Facts
    """Of the seats that were asked for."""


def search(
    sheet: Sheet, wanted: Search, held: NDArray[np.bool_] | None = None, *, all_seats: bool = False
) -> Found:
    """`held` marks the hands of one import. The facts are those of `wanted.player`, or of all seats."""
    lines, facts = np.frombuffer(sheet.lines, LINE), np.frombuffer(sheet.facts, f.FACTS)
    chosen = _matching(lines, sheet.stakes, wanted) & (True if held is None else held)
    if wanted.player:
        theirs = np.flatnonzero(facts["player"] == f.player_key(wanted.player))
        hands = np.searchsorted(lines["players"].cumsum(dtype=np.intp), theirs, side="right")
        theirs, chosen = theirs[chosen[hands]], chosen & (np.bincount(hands, minlength=len(lines)) > 0)
        if not all_seats:
            return Found(_rows(lines, chosen), facts.take(theirs))
    return Found(
        _rows(lines, chosen), _rows(facts, chosen.repeat(lines["players"])) if all_seats else facts[:0]
    )


def numbers(sheet: Sheet) -> NDArray[np.int64]:
    return np.frombuffer(sheet.lines, LINE)["number"]


def joined(parts: Iterable[NDArray[np.void]], kind: np.dtype[np.void]) -> NDArray[np.void]:
    """NumPy's own joining copies such rows field by field."""
    return np.frombuffer(b"".join(part.data for part in parts), kind)


def oldest_first(lines: Lines) -> NDArray[np.intp]:
    by_number = np.argsort(lines["number"], kind="stable")
    return by_number[np.argsort(lines["played"][by_number], kind="stable")]


def in_order(lines: Lines, wanted: Search) -> NDArray[np.int64]:
    """The hands' numbers. Amounts in different units compare only as big blinds."""
    order, own = oldest_first(lines)[:: 1 if wanted.order == "oldest" else -1], lines["own"]
    if wanted.order in ("loss", "win"):
        net = own["net"] / (1 if wanted.unit else own["big_blind"])
        keys = np.where(own["flags"] & f.TOLD, net if wanted.order == "loss" else -net, np.inf)
        order = order[np.argsort(keys[order], kind="stable")]
    elif wanted.order == "pot":
        order = order[
            np.argsort(-(lines["pot"] * (own["big_blind"] if wanted.unit else 1))[order], kind="stable")
        ]
    return lines["number"][order]


def _matching(lines: Lines, stakes: Sequence[Stakes], wanted: Search) -> NDArray[np.bool_]:
    fit = [wanted.unit in ("", each.unit) and wanted.big_blind in (None, each.big_blind) for each in stakes]
    chosen: NDArray[np.bool_] = np.array(fit, bool)[lines["stakes"]]
    own = lines["own"]
    if wanted.since:
        chosen &= lines["played"] >= _start_of(wanted.since)
    if wanted.until:
        chosen &= (lines["played"] < _start_of(wanted.until) + DAY) & (lines["played"] != UNDATED)
    if wanted.position is not None:
        chosen &= (own["position"] == wanted.position) & (own["flags"] & f.YOURS != 0)
    if wanted.combos is not None:
        chosen &= np.isin(lines["combo"], np.array(wanted.combos, np.uint16), kind="table")
    if wanted.players:
        chosen &= lines["players"] == wanted.players
    if wanted.least_pot is not None:
        chosen &= lines["pot"] >= wanted.least_pot
    if wanted.most_pot is not None:
        chosen &= lines["pot"] <= wanted.most_pot
    if wanted.result == "disputed":
        chosen &= lines["disputed"]
    elif wanted.result == "showdown":
        chosen &= own["flags"] & f.SHOWDOWN != 0
    elif wanted.result:
        chosen &= (np.sign(own["net"]) == {"won": 1, "lost": -1, "even": 0}[wanted.result]) & (
            own["flags"] & f.TOLD != 0
        )
    return chosen


def _rows(rows: NDArray[np.void], chosen: NDArray[np.bool_]) -> NDArray[np.void]:
    return rows if chosen.all() else rows.take(np.flatnonzero(chosen))


def _start_of(day: date) -> int:
    return day.toordinal() * DAY
