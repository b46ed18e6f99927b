"""Giving one visitor's hands and imports to another. Where both have a hand, its two copies add up."""

from collections.abc import Mapping

from django.db import transaction
from django.db.models import Q

from games.lobby.db.transactions import short_transaction
from games.poker.models import HandImport, HandSheet, HandTag, Holding, KeptHand, SharedHand
from games.poker.repository import collection, copies, notes
from games.poker.repository.locks import lock_visitors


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
    _share_answers(taker)


def _share_answers(visitor: int) -> None:
    """An import stops asking who you are once other imports have answered for all its hands."""
    asking = HandImport.objects.filter(visitor_id=visitor, untold__gt=0, you="", chore="")
    for batch in asking.exclude(you_are_absent=True).values_list("pk", flat=True):
        untold = KeptHand.objects.filter(holdings__batch=batch, told=False)
        answered = HandImport.objects.filter(Q(you_are_absent=True) | ~Q(you=""), visitor_id=visitor)
        if untold.exclude(holdings__batch__in=answered).exists():
            continue
        answers = answered.filter(holdings__hand__in=untold).values_list("you", flat=True).distinct()
        names = sorted({name for answer in answers for name in answer.split("\n")} - {""})
        HandImport.objects.filter(pk=batch).update(you="\n".join(names), you_are_absent=not names)


def _move_some(giver: int, taker: int) -> bool:
    """Move a sheet with its hands, or else some loose hands. It returns whether there were any."""
    lock_visitors(giver, taker)
    sheet = HandSheet.objects.filter(visitor_id=giver).values_list("pk", flat=True).first()
    some = KeptHand.objects.filter(visitor_id=giver, sheet_id=sheet).values_list("digest", "pk")
    numbers = dict(some if sheet else some[: collection.AT_A_TIME])
    if sheet:
        HandSheet.objects.filter(pk=sheet).update(visitor_id=taker)
    own = KeptHand.objects.filter(visitor_id=taker, digest__in=numbers).values_list("digest", "pk")
    if twins := {numbers[digest]: kept for digest, kept in own}:
        _merge(twins, taker)
    HandTag.objects.filter(hand__in=numbers.values()).update(visitor_id=taker)
    KeptHand.objects.filter(pk__in=numbers.values()).update(visitor_id=taker)
    return bool(sheet or numbers)


def _merge(twins: Mapping[int, int], taker: int) -> None:
    """Add the giver's hands, which are the keys, to the taker's, and delete them."""
    answers = KeptHand.objects.filter(pk__in=twins, told=False).values_list("pk", "seat")
    seats = {twins[number]: seat for number, seat in answers if seat is not None}
    copies.add([copy._replace(hand=twins[copy.hand]) for copy in copies.of(twins)], seats)
    notes.copy_to_twins(twins, taker)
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
