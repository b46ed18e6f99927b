"""Searching and sorting sheets. A sheet is many hands side by side, so that this runs at NumPy's speed."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.analysis.choices import Choices
from games.poker.analysis.facts import Facts, has_flags, player_key
from games.poker.analysis.flags import Flag
from games.poker.analysis.search import Order, Result, Search
from games.poker.engine.variants import Variant

UNDATED = 0
"""The `played` of a hand with no date. It sorts first."""
DAY = 86_400

Lines = NDArray[np.void]
"""A structured array with a row for each hand. `codecs.sheets` makes one, and describes its fields."""
Mask = NDArray[np.bool_]

_SIGN_OF_NET = {Result.WON: 1, Result.LOST: -1, Result.EVEN: 0}


class StakesCount(NamedTuple):
    """How many hands there are of one game at one big blind."""

    variant: Variant
    unit: str
    big_blind: int
    hands: int
    own: int
    """Those in which you have a seat."""


class Sheet(NamedTuple):
    stakes: Sequence[StakesCount]
    lines: Lines
    facts: Facts
    """Every seat of every hand. It is empty unless somebody else's play is asked about."""
    choices: Choices
    """Yours, hand by hand. It too is empty unless it is asked for."""


class Found(NamedTuple):
    """The hands of one sheet that match a search."""

    stakes: Sequence[StakesCount]
    """Those of the whole sheet."""
    lines: Lines
    facts: Facts
    """Of the seats that were asked for."""
    choices: Choices


def added_up(counts: Iterable[StakesCount]) -> list[StakesCount]:
    """One count for each of the stakes, in the order that they first come."""
    hands, own = Counter[tuple[Variant, str, int]](), Counter[tuple[Variant, str, int]]()
    for each in counts:
        stakes = each.variant, each.unit, each.big_blind
        hands[stakes] += each.hands
        own[stakes] += each.own
    return [StakesCount(*stakes, hands=count, own=own[stakes]) for stakes, count in hands.items()]


def search(sheet: Sheet, wanted: Search, among: Mask | None = None, *, all_seats: bool = False) -> Found:
    """The hands that match, of those marked in `among`, with the facts of `wanted.player` or of all seats."""
    lines, facts = sheet.lines, sheet.facts
    chosen = _matching(sheet, wanted)
    if among is not None:
        chosen &= among
    asked_for = facts[:0]
    if wanted.player:
        their_rows = np.flatnonzero(facts["player"] == player_key(wanted.player))
        their_rows = their_rows[has_flags(facts.take(their_rows), wanted.flags)]
        their_hands = hands_of_rows(lines, their_rows)
        asked_for = facts.take(their_rows[chosen[their_hands]])
        chosen &= np.bincount(their_hands, minlength=len(lines)) > 0
    if all_seats:
        asked_for = _select(facts, chosen.repeat(lines["players"]))
    choices = _select(sheet.choices, chosen.repeat(lines["choices"])) if len(sheet.choices) else sheet.choices
    return Found(sheet.stakes, _select(lines, chosen), asked_for, choices)


def hands_of_rows(lines: Lines, rows: NDArray[np.intp]) -> NDArray[np.intp]:
    """The index in `lines` of the hand that each of these rows of all seats' facts belongs to."""
    return np.searchsorted(lines["players"].cumsum(dtype=np.intp), rows, side="right")


def joined(parts: Sequence[NDArray[np.void]]) -> NDArray[np.void]:
    """One or more arrays, end to end. `np.concatenate` would copy such rows slowly, field by field."""
    return np.frombuffer(b"".join(part.data for part in parts), parts[0].dtype)


def oldest_first(lines: Lines) -> NDArray[np.intp]:
    """The indices that sort hands by when they were played, and then by when they were stored."""
    by_number = np.argsort(lines["number"], kind="stable")
    return by_number[np.argsort(lines["played"][by_number], kind="stable")]


def numbers_in_order(lines: Lines, wanted: Search) -> NDArray[np.int64]:
    """The hands' numbers, in the order asked for. Among equals, the latest comes first."""
    order = oldest_first(lines)
    if wanted.order is not Order.OLDEST:
        order = order[::-1]
    if (keys := _sort_keys(lines, wanted)) is not None:
        order = order[np.argsort(keys[order], kind="stable")]
    return lines["number"][order]


def timestamp(moment: date) -> int:
    """A day's start or a time as a sheet has it: in seconds, by the file's own clock."""
    seconds = moment.toordinal() * DAY
    if isinstance(moment, datetime):
        seconds += 3600 * moment.hour + 60 * moment.minute + moment.second
    return seconds


def moment_of(seconds: int) -> datetime:
    """The time that a `timestamp` stands for."""
    return datetime.min + timedelta(seconds=seconds - DAY)


def _sort_keys(lines: Lines, wanted: Search) -> NDArray[np.floating] | None:
    """A key for each hand, the least first, or None to go by date. Mixed units compare as big blinds."""
    own = lines["own"]
    if wanted.order is Order.BIGGEST_POT:
        pots: NDArray[np.floating] = lines["pot"] * own["big_blind"] if wanted.unit else lines["pot"]
        return -pots
    if wanted.order in (Order.BIGGEST_LOSS, Order.BIGGEST_WIN):
        nets = own["net"] if wanted.unit else own["net"] / own["big_blind"]
        keys = nets if wanted.order is Order.BIGGEST_LOSS else -nets
        return np.where(has_flags(own, Flag.RESULT_KNOWN), keys, np.inf)
    return None


def _matching(sheet: Sheet, wanted: Search) -> Mask:
    """Which hands pass all of the search but its player, import, tag and leak."""
    lines, own = sheet.lines, sheet.lines["own"]
    stakes_match = [
        wanted.variant in (None, each.variant)
        and wanted.unit in ("", each.unit)
        and wanted.big_blind in (None, each.big_blind)
        for each in sheet.stakes
    ]
    chosen: Mask = np.array(stakes_match, bool)[lines["stakes"]]
    if wanted.since:
        chosen &= lines["played"] >= timestamp(wanted.since)
    if wanted.until:
        chosen &= (lines["played"] < timestamp(wanted.until) + DAY) & (lines["played"] != UNDATED)
    if wanted.session:
        first, last = map(timestamp, wanted.session)
        chosen &= (lines["played"] >= first) & (lines["played"] <= last)
    if wanted.least_depth is not None or wanted.most_depth is not None:
        least, most = wanted.least_depth or 0, np.inf if wanted.most_depth is None else wanted.most_depth
        depth = own["depth"].astype(float)
        chosen &= (depth > 0) & (depth >= least) & (depth <= most)
    if features := sum(wanted.features):
        chosen &= lines["features"] & features == features
        chosen &= has_flags(own, Flag.SAW_FLOP) | ~has_flags(own, Flag.YOURS)
    if wanted.flags and not wanted.player:
        chosen &= has_flags(own, wanted.flags)
    if wanted.position is not None:
        chosen &= (own["position"] == wanted.position.value) & has_flags(own, Flag.YOURS)
    if wanted.combos is not None:
        chosen &= np.isin(lines["combo"], np.array(wanted.combos, np.uint16), kind="table")
    if wanted.players:
        chosen &= lines["players"] == wanted.players
    if wanted.least_pot is not None:
        chosen &= lines["pot"] >= wanted.least_pot
    if wanted.most_pot is not None:
        chosen &= lines["pot"] <= wanted.most_pot
    if wanted.result is Result.DISPUTED:
        chosen &= lines["disputed"]
    elif wanted.result is Result.SHOWDOWN:
        chosen &= has_flags(own, Flag.SHOWDOWN)
    elif wanted.result is not None:
        chosen &= (np.sign(own["net"]) == _SIGN_OF_NET[wanted.result]) & has_flags(own, Flag.RESULT_KNOWN)
    return chosen


def _select(rows: NDArray[np.void], chosen: Mask) -> NDArray[np.void]:
    """The same as `rows[chosen]`, but quicker."""
    return rows if chosen.all() else rows.take(np.flatnonzero(chosen))
