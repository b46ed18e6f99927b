"""How much of each rate limit is used. A period starts with its first use."""

from collections.abc import Iterable, Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from games.lobby.models import Allowance


@transaction.atomic
def spend(limits: Mapping[str, int], amount: int, period: timedelta) -> tuple[str, timedelta] | None:
    """If a key has too little left: that key, and the time until it has more."""
    now = timezone.now()
    for key, most in limits.items():
        if Allowance.objects.filter(key=key, ends__gt=now, used__lte=most - amount).update(
            used=F("used") + amount
        ):
            continue
        row, _ = Allowance.objects.select_for_update().get_or_create(
            key=key, defaults={"ends": now, "used": 0}
        )
        if row.ends <= now:
            row.ends, row.used = now + period, 0
        if (used := row.used + amount) > most:
            transaction.set_rollback(True)
            return key, row.ends - now
        Allowance.objects.filter(key=key).update(ends=row.ends, used=used)
    return None


def adjust(keys: Iterable[str], amount: int) -> None:
    for key in keys:  # One at a time, so that it cannot deadlock with `spend`.
        Allowance.objects.filter(key=key).update(used=F("used") + amount)


def forget_old() -> None:
    Allowance.objects.filter(ends__lt=timezone.now() - timedelta(minutes=1)).delete()
