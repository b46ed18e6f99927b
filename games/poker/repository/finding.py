"""Searching a visitor's hands."""

from collections.abc import Iterator
from contextlib import suppress

import numpy as np
from django.db import OperationalError
from numpy.typing import NDArray

from games.poker.analysis import sheets as searching
from games.poker.analysis.leaks import Decisions
from games.poker.analysis.search import Search
from games.poker.analysis.sheets import Found, StakesCount
from games.poker.analysis.situations import HABITS, Habit
from games.poker.engine.variants import Variant
from games.poker.models import Holding, KeptHand
from games.poker.repository import notes, sheets
from games.poker.repository.codecs.sheets import read_variant


def stakes(visitor: int) -> list[StakesCount]:
    """How many hands the visitor has at each of their stakes. It first gathers loose hands on sheets."""
    with suppress(OperationalError):  # With a full disk, the hands can still be read.
        while sheets.gather(visitor):
            pass
    return sorted(searching.added_up(sheets.stakes(visitor)), key=lambda each: (each.unit, each.big_blind))


def games_in_import(import_id: str, visitor: int) -> set[Variant]:
    held = Holding.objects.filter(batch__slug=import_id, batch__visitor_id=visitor)
    return {read_variant(name) for name in held.values_list("hand__variant", flat=True).distinct()}


def search(
    visitor: int, wanted: Search, *, all_seats: bool = False, with_choices: bool = False
) -> Iterator[Found]:
    """What matches on each of the visitor's sheets. There is always at least one."""
    listed = _listed(visitor, wanted)
    for sheet in sheets.all_of(
        visitor, with_facts=all_seats or bool(wanted.player), with_choices=with_choices
    ):
        among = None
        if listed is not None:
            on_sheet = sheet.lines["number"]
            among = listed[np.searchsorted(listed[:-1], on_sheet)] == on_sheet
        yield searching.search(sheet, wanted, among, all_seats=all_seats)


def decisions(visitor: int, wanted: Search, habit: Habit | None = None) -> Decisions:
    """The visitor's decisions before the flop in the hands that match: all, or those in a habit's spot."""
    return Decisions.among(list(search(visitor, wanted, with_choices=True)), habit)


def numbers(visitor: int, wanted: Search) -> NDArray[np.int64]:
    """The numbers of the hands that match, in the search's order."""
    lines = searching.joined([found.lines for found in search(visitor, wanted)])
    return searching.numbers_in_order(lines, wanted)


def names_in(hands: list[int]) -> set[str]:
    rows = KeptHand.objects.filter(pk__in=hands).values_list("names", flat=True)
    return {name for names in rows for name in names.split("\n") if name}


def spelling(visitor: int, name: str) -> str:
    """A player's name as the hands have it, whatever case it was typed in."""
    hands = KeptHand.objects.filter(visitor_id=visitor, names__icontains=f"\n{name}\n").values_list(
        "pk", flat=True
    )
    return min((each for each in names_in(list(hands[:1])) if each.lower() == name.lower()), default=name)


def _listed(visitor: int, wanted: Search) -> NDArray[np.int64] | None:
    """The hands of the search's import, tag and leak, which no sheet knows. None if it names none of them.

    They are sorted, and then comes -1, for a search that runs past them to land on.
    """
    lists: list[set[int]] = []
    if wanted.import_id:
        held = Holding.objects.filter(batch__slug=wanted.import_id, batch__visitor_id=visitor)
        lists.append({*held.values_list("hand_id", flat=True)})
    if wanted.tag:
        lists.append({*notes.tagged(visitor, wanted.tag)})
    if wanted.leak:
        found = decisions(visitor, Search(), HABITS[wanted.leak])
        lists.append({*found.numbers[found.mistakes(HABITS[wanted.leak])].tolist()})
    return np.array([*sorted(set.intersection(*lists)), -1]) if lists else None
