"""Searching a visitor's hands."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from django.db import OperationalError
from numpy.typing import NDArray

from games.poker.histories import sheets as plain
from games.poker.histories.search import Search
from games.poker.histories.sheets import Found, Stakes
from games.poker.models import Holding, KeptHand
from games.poker.repository import sheets


def stakes(visitor: int) -> list[Stakes]:
    with suppress(OperationalError):  # With a full disk, the hands can still be read.
        while sheets.gather(visitor):
            pass
    totals: dict[tuple[str, int], tuple[int, int]] = {}
    for unit, big_blind, hands, own in sheets.stakes(visitor):
        before = totals.get((unit, big_blind), (0, 0))
        totals[unit, big_blind] = before[0] + hands, before[1] + own
    return sorted(Stakes(*key, *counts) for key, counts in totals.items())


def search(visitor: int, wanted: Search, *, all_seats: bool = False) -> Iterator[Found]:
    held = _held_by(wanted.imported, visitor) if wanted.imported else None
    for sheet in sheets.all_of(visitor, facts=all_seats or bool(wanted.player)):
        numbers = plain.numbers(sheet)
        marks = None if held is None else held[np.searchsorted(held[:-1], numbers)] == numbers
        yield plain.search(sheet, wanted, marks, all_seats=all_seats)


def numbers(visitor: int, wanted: Search) -> NDArray[np.int64]:
    return plain.in_order(
        plain.joined((found.lines for found in search(visitor, wanted)), plain.LINE), wanted
    )


def names_in(hands: list[int]) -> set[str]:
    rows = KeptHand.objects.filter(pk__in=hands).values_list("names", flat=True)
    return {name for names in rows for name in names.split("\n") if name}


def spelling(visitor: int, name: str) -> str:
    """As the hands have it, whatever case it was typed in."""
    hands = KeptHand.objects.filter(visitor_id=visitor, names__icontains=f"\n{name}\n").values_list(
        "pk", flat=True
    )
    return min((each for each in names_in(list(hands[:1])) if each.lower() == name.lower()), default=name)


def _held_by(import_id: str, visitor: int) -> NDArray[np.int64]:
    """In order, with one more at the end that is no hand's."""
    held = Holding.objects.filter(batch__slug=import_id, batch__visitor_id=visitor).order_by("hand_id")
    return np.array([*held.values_list("hand_id", flat=True), -1])
