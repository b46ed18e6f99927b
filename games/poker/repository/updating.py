"""Working out the newer figures for hands that were stored without them."""

from django.db import transaction
from django.db.models import QuerySet

from games.poker.models import KeptHand
from games.poker.repository import collection
from games.poker.repository.codecs import kept_hands, rows
from games.poker.repository.locks import lock_visitors


def count_outdated(visitor: int) -> int:
    return _outdated(visitor).count()


def update_some(visitor: int) -> bool:
    """It returns whether there were any."""
    some = _outdated(visitor).values_list("pk", "seat", "record__packed", "record__format_version")
    columns = {
        number: rows.columns_of(kept_hands.unpack_hand(packed, version), seat) | {"visitor_id": visitor}
        for number, seat, packed, version in list(some[: collection.AT_A_TIME])
    }
    with transaction.atomic():
        lock_visitors(visitor)
        # Whatever changed a hand meanwhile has brought it up to date too.
        still = _outdated(visitor).filter(pk__in=columns).values_list("pk", flat=True)
        collection.rewrite({number: columns[number] for number in still})
    return bool(columns)


def _outdated(visitor: int) -> QuerySet[KeptHand]:
    return KeptHand.objects.filter(visitor_id=visitor, features=None)
