"""A sheet: what searches need of many hands, as arrays that NumPy reads in place.

It holds facts and choices too, so a new layout of those is also a new version of this.
"""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Final, NamedTuple

import numpy as np

from games.kit.versions import require_readable
from games.poker.analysis.sheets import UNDATED, Sheet, StakesCount, added_up, timestamp
from games.poker.engine.variants import HOLDEM, VARIANTS, Variant
from games.poker.repository.codecs.choices import CHOICE
from games.poker.repository.codecs.facts import FIRST_SEAT, SEAT, read_facts, widened
from games.poker.repository.codecs.facts import VERSION as FACTS_VERSION

VERSION = 2

NO_COMBO = 1326
LINE: Final = np.dtype(
    [
        ("number", "<i8"),  # The hand's primary key.
        ("played", "<i8"),  # A `timestamp`, or `UNDATED`.
        ("pot", "<f8"),  # In big blinds.
        ("stakes", "<u2"),  # An index into the sheet's stakes.
        ("combo", "<u2"),  # Your hole cards, or `NO_COMBO`.
        ("players", "u1"),
        ("disputed", "?"),
        ("own", SEAT),  # Your seat's facts. If you have no seat, it has only the big blind.
        ("features", "<u2"),
        ("choices", "u1"),  # How many of the sheet's choices are this hand's.
    ]
)
"""One hand, in 71 bytes: the fields in their stored order, with no padding."""
FIRST_LINE: Final = np.dtype([*LINE.descr[:7], ("own", FIRST_SEAT)])
"""The layout of version 1."""

StoredStakes = Sequence[Sequence[Any]]
"""A list of `[unit, big blind, hands, hands with a seat of yours]`, then the game unless it is Hold'em."""


class SheetHand(NamedTuple):
    """What a sheet needs of one hand."""

    number: int
    played: datetime | None
    variant: Variant
    unit: str
    big_blind: int
    pot: float
    disputed: bool
    seat: int | None
    combo: int | None
    facts: bytes
    """In their newest layout."""
    features: int
    choices: bytes


def make_sheet(hands: Sequence[SheetHand]) -> Sheet:
    stakes = _count_stakes(hands)
    index_of = {(each.variant, each.unit, each.big_blind): index for index, each in enumerate(stakes)}
    lines = np.zeros(len(hands), LINE)
    lines["number"] = [hand.number for hand in hands]
    lines["played"] = [timestamp(hand.played) if hand.played else UNDATED for hand in hands]
    lines["pot"] = [hand.pot for hand in hands]
    lines["stakes"] = [index_of[hand.variant, hand.unit, hand.big_blind] for hand in hands]
    lines["combo"] = [NO_COMBO if hand.combo is None else hand.combo for hand in hands]
    lines["players"] = [len(hand.facts) // SEAT.itemsize for hand in hands]
    lines["disputed"] = [hand.disputed for hand in hands]
    lines["own"] = read_facts(b"".join(_own_facts(hand) for hand in hands), FACTS_VERSION)
    lines["own"]["big_blind"] = [hand.big_blind for hand in hands]
    lines["features"] = [hand.features for hand in hands]
    lines["choices"] = [len(hand.choices) // CHOICE.itemsize for hand in hands]
    facts = read_facts(b"".join(hand.facts for hand in hands), FACTS_VERSION)
    return Sheet(stakes, lines, facts, np.frombuffer(b"".join(hand.choices for hand in hands), CHOICE))


def write_sheet(sheet: Sheet) -> dict[str, Any]:
    """The columns of a `HandSheet`."""
    return {
        "format_version": VERSION,
        "stakes": [_write_stakes(each) for each in sheet.stakes],
        "lines": sheet.lines.tobytes(),
        "facts": sheet.facts.tobytes(),
        "choices": sheet.choices.tobytes(),
    }


def read_sheet(
    *,
    stakes: StoredStakes,
    lines: bytes,
    facts: bytes = b"",
    choices: bytes | None = None,
    format_version: int | None,
) -> Sheet:
    """A sheet from its columns. The facts and the choices may be left out."""
    counts, own_choices = read_stakes(stakes, format_version), np.frombuffer(choices or b"", CHOICE)
    if format_version == VERSION:
        return Sheet(counts, np.frombuffer(lines, LINE), np.frombuffer(facts, SEAT), own_choices)
    return Sheet(counts, widened(np.frombuffer(lines, FIRST_LINE), LINE), read_facts(facts, 1), own_choices)


def read_stakes(stored: StoredStakes, version: int | None) -> list[StakesCount]:
    """A sheet's stakes. A row with no version has the first."""
    require_readable(version or 1, newest=VERSION, what="The index of your hands")
    return [
        StakesCount(read_variant(*game), unit=unit, big_blind=big_blind, hands=hands, own=own)
        for unit, big_blind, hands, own, *game in stored
    ]


def read_variant(name: str | None = None) -> Variant:
    """The game of a sheet's stakes, or of a kept hand. Hold'em is stored as no name at all."""
    return VARIANTS[name] if name else HOLDEM


def _write_stakes(stakes: StakesCount) -> list[Any]:
    game = [] if stakes.variant == HOLDEM else [stakes.variant.name]
    return [stakes.unit, stakes.big_blind, stakes.hands, stakes.own, *game]


def _count_stakes(hands: Iterable[SheetHand]) -> list[StakesCount]:
    return added_up(
        StakesCount(hand.variant, hand.unit, hand.big_blind, hands=1, own=int(hand.seat is not None))
        for hand in hands
    )


def _own_facts(hand: SheetHand) -> bytes:
    size = SEAT.itemsize
    if hand.seat is None:
        return bytes(size)
    return hand.facts[hand.seat * size : (hand.seat + 1) * size]
