"""A visitor's hands, gathered on sheets for searching.

A sheet is only a copy. Whoever changes a hand discards its sheet, and the loose hands, which are on no sheet,
are read from their own rows.
"""

from collections.abc import Iterator, Sequence

from django.db import transaction

from games.poker.analysis.sheets import Sheet, StakesCount
from games.poker.models import HandSheet, KeptHand
from games.poker.repository.codecs import facts
from games.poker.repository.codecs.sheets import (
    SheetHand,
    make_sheet,
    read_sheet,
    read_stakes,
    read_variant,
    write_sheet,
)
from games.poker.repository.locks import lock_visitors

HANDS_A_SHEET = 2000
SHEETS_A_QUERY = 10


def discard_for(hands: Sequence[int]) -> None:
    """Delete the sheets that hold these hands. Call it before they change or go."""
    stale = {*KeptHand.objects.filter(pk__in=hands).exclude(sheet=None).values_list("sheet_id", flat=True)}
    HandSheet.objects.filter(pk__in=stale).only("pk").delete()


def gather(visitor: int) -> bool:
    """Fill one sheet, if there are loose hands enough. It returns whether there were."""
    if not KeptHand.objects.filter(visitor_id=visitor, sheet=None)[HANDS_A_SHEET - 1 :].exists():
        return False
    with transaction.atomic():
        lock_visitors(visitor)
        if hands := _loose(visitor, HANDS_A_SHEET):
            sheet = HandSheet.objects.create(visitor_id=visitor, **write_sheet(make_sheet(hands)))
            KeptHand.objects.filter(pk__in=[hand.number for hand in hands]).update(sheet=sheet)
    return True


def all_of(visitor: int, *, with_facts: bool = False, with_choices: bool = False) -> Iterator[Sheet]:
    """The visitor's sheets, and last one made of their loose hands. Only a few are in memory at once."""
    while True:  # Until no sheet was filled or discarded meanwhile, or a hand could count twice.
        versions = _versions(visitor)
        loose = _loose(visitor)
        if versions == _versions(visitor):
            break
    numbers, columns = sorted(versions), ["pk", "stakes", "lines"]
    if with_facts:
        columns.append("facts")
    if with_choices:
        columns.append("choices")
    for start in range(0, len(numbers), SHEETS_A_QUERY):
        some = HandSheet.objects.filter(visitor_id=visitor, pk__in=numbers[start : start + SHEETS_A_QUERY])
        for row in some.order_by("pk").values(*columns):
            yield read_sheet(format_version=versions[row.pop("pk")], **row)
    yield make_sheet(loose)


def stakes(visitor: int) -> list[StakesCount]:
    """The stakes of each sheet and of each loose hand. So the same ones may come many times."""
    found, versions = [], _versions(visitor)
    for number, stored in HandSheet.objects.filter(pk__in=versions).values_list("pk", "stakes"):
        found += read_stakes(stored, versions[number])
    loose = KeptHand.objects.filter(visitor_id=visitor, sheet=None)
    for variant, unit, big_blind, seat in loose.values_list("variant", "unit", "big_blind", "seat"):
        found.append(StakesCount(read_variant(variant), unit, big_blind, hands=1, own=int(seat is not None)))
    return found


def _versions(visitor: int) -> dict[int, int | None]:
    """The format of each of the visitor's sheets, by its number. Asked for alone, it comes from an index."""
    return dict(HandSheet.objects.filter(visitor_id=visitor).values_list("pk", "format_version"))


def _loose(visitor: int, most: int | None = None) -> list[SheetHand]:
    """The visitor's hands that are on no sheet."""
    loose = KeptHand.objects.filter(visitor_id=visitor, sheet=None).order_by("pk")
    columns = ["pk", "played", "variant", "unit", "big_blind", "pot", "disputed", "seat", "combo"]
    return [
        SheetHand(
            number=row.pk,
            played=row.played,
            variant=read_variant(row.variant),
            unit=row.unit,
            big_blind=row.big_blind,
            pot=row.pot,
            disputed=row.disputed,
            seat=row.seat,
            combo=row.combo,
            facts=facts.in_newest_layout(bytes(row.facts), row.facts_version),
            features=row.features or 0,
            choices=bytes(row.choices or b""),
        )
        for row in loose.values_list(*columns, "facts", "facts_version", "features", "choices", named=True)[
            :most
        ]
    ]
