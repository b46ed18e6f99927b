"""A visitor's hands, gathered on sheets for searching. A sheet is only a copy: whoever changes a hand
takes its sheet away, and the hands on no sheet are read from their own rows.
"""

from collections.abc import Iterator, Sequence

from django.db import transaction

from games.lobby.models import Visitor
from games.poker.histories import sheets
from games.poker.histories.sheets import Entry, Sheet, Stakes
from games.poker.models import HandSheet, KeptHand

HANDS_A_SHEET = 2000


def lock(*visitors: int) -> None:
    """Until the transaction ends, nobody else changes these visitors' hands or sheets."""
    list(
        Visitor.objects.select_for_update(no_key=True)
        .filter(pk__in=visitors)
        .order_by("pk")
        .values_list("pk")
    )


def loosen(hands: Sequence[int]) -> None:
    """Before these hands change or go."""
    stale = {*KeptHand.objects.filter(pk__in=hands).exclude(sheet=None).values_list("sheet_id", flat=True)}
    HandSheet.objects.filter(pk__in=stale).only("pk").delete()


def gather(visitor: int) -> bool:
    """Fill one sheet, if there are hands enough."""
    if not KeptHand.objects.filter(visitor_id=visitor, sheet=None)[HANDS_A_SHEET - 1 :].exists():
        return False
    with transaction.atomic():
        lock(visitor)
        if entries := _loose(visitor, HANDS_A_SHEET):
            sheet = HandSheet.objects.create(visitor_id=visitor, **sheets.make(entries)._asdict())
            KeptHand.objects.filter(pk__in=[entry.number for entry in entries]).update(sheet=sheet)
    return True


def all_of(visitor: int, *, facts: bool = False) -> Iterator[Sheet]:
    """One at a time, so that memory stays flat."""
    theirs = HandSheet.objects.filter(visitor_id=visitor).order_by("pk")
    while True:  # Until no sheet was filled or taken away meanwhile, or a hand could count twice.
        numbers, loose = list(theirs.values_list("pk", flat=True)), _loose(visitor)
        if numbers == list(theirs.values_list("pk", flat=True)):
            break
    for start in range(0, len(numbers), 10):
        some = theirs.filter(pk__in=numbers[start : start + 10]).values_list(
            "stakes", "lines", *["facts"] * facts
        )
        yield from (Sheet([Stakes(*each) for each in stakes], *packed) for stakes, *packed in some)
    yield sheets.make(loose)


def stakes(visitor: int) -> list[Stakes]:
    """The same stakes may come many times."""
    sealed = HandSheet.objects.filter(visitor_id=visitor).values_list("stakes", flat=True)
    loose = KeptHand.objects.filter(visitor_id=visitor, sheet=None).values_list("unit", "big_blind", "seat")
    return [
        *(Stakes(*each) for sheet in sealed for each in sheet),
        *(Stakes(unit, big_blind, 1, seat is not None) for unit, big_blind, seat in loose),
    ]


def _loose(visitor: int, most: int | None = None) -> list[Entry]:
    rows = (
        KeptHand.objects.filter(visitor_id=visitor, sheet=None)
        .order_by("pk")
        .values_list("pk", *Entry._fields[1:])
    )
    return [Entry(*row) for row in rows[:most]]
