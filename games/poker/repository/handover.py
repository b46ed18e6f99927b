"""Giving one visitor's hands and imports to another. Where both have a hand, the taker's copy stays."""

from collections.abc import Mapping

from django.db import transaction

from games.lobby.db.transactions import short_transaction
from games.poker.models import HandImport, HandSheet, Holding, KeptHand, SharedHand
from games.poker.repository import collection, sheets


def hand_over_most(giver: int, taker: int) -> None:
    """Move the hands, in short transactions. If it is stopped, nothing is lost, and it can be run again."""
    moved = True
    while moved:
        with short_transaction():
            moved = _move_some(giver, taker)


@transaction.atomic
def hand_over(giver: int, taker: int) -> None:
    """Move the imports, and any hands that are left."""
    while _move_some(giver, taker):
        pass
    HandImport.objects.filter(visitor_id=giver).update(visitor_id=taker)


def _move_some(giver: int, taker: int) -> bool:
    """Move a sheet with its hands, or else some loose hands. It returns whether there were any."""
    sheets.lock(giver, taker)
    sheet = HandSheet.objects.filter(visitor_id=giver).values_list("pk", flat=True).first()
    some = KeptHand.objects.filter(visitor_id=giver, sheet_id=sheet).values_list("digest", "pk")
    numbers = dict(some if sheet else some[: collection.AT_A_TIME])
    if sheet:
        HandSheet.objects.filter(pk=sheet).update(visitor_id=taker)
    own = KeptHand.objects.filter(visitor_id=taker, digest__in=numbers).values_list("digest", "pk")
    if twins := {numbers[digest]: kept for digest, kept in own}:
        _merge(twins)
    KeptHand.objects.filter(pk__in=numbers.values()).update(visitor_id=taker)
    return bool(sheet or numbers)


def _merge(twins: Mapping[int, int]) -> None:
    """Delete the giver's copies, which are the keys, and point what pointed at them at the taker's."""
    for number, saved in KeptHand.objects.filter(pk__in=twins).exclude(saved=None).values_list("pk", "saved"):
        KeptHand.objects.filter(pk=twins[number], saved=None).update(saved_id=saved)
    held = Holding.objects.filter(hand__in=twins).values_list("batch_id", "hand_id")
    Holding.objects.bulk_create(
        [Holding(batch_id=batch, hand_id=twins[number]) for batch, number in held], ignore_conflicts=True
    )
    for number in list(SharedHand.objects.filter(hand__in=twins).values_list("pk", flat=True)):
        if not SharedHand.objects.filter(hand_id=twins[number]).exists():
            SharedHand.objects.filter(hand_id=number).update(hand_id=twins[number])
    collection.delete(list(twins))
