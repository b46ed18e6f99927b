"""How much of each rate limit is used. A period starts with its first use.

Each write is one guarded statement, and a refusal writes nothing, so a flood of requests keeps no
move waiting for SQLite's lock.
"""

from collections.abc import Iterable, Mapping
from datetime import timedelta
from itertools import takewhile

from django.db.models import F
from django.utils import timezone

from games.lobby.models import Allowance


def spend(limits: Mapping[str, int], amount: int, period: timedelta) -> tuple[str, timedelta] | None:
    """Add `amount` to every key. If one has too little left, return it and the time until it has more."""
    while True:
        now = timezone.now()
        running = Allowance.objects.filter(key__in=limits, ends__gt=now).in_bulk()
        for key, most in limits.items():
            row = running.get(key) or Allowance(key, now + period, used=0)
            if row.used + amount > most:
                return key, row.ends - now
        for key in limits.keys() - running:
            if not Allowance.objects.filter(key=key, ends__lte=now).update(ends=now + period, used=0):
                Allowance.objects.bulk_create([Allowance(key, now + period, used=0)], ignore_conflicts=True)
        spent = list(takewhile(lambda key: _take(key, amount, limits[key]), limits))
        if len(spent) == len(limits):
            return None
        adjust(spent, -amount)  # Another request took the last of it meanwhile.


def _take(key: str, amount: int, most: int) -> bool:
    return bool(Allowance.objects.filter(key=key, used__lte=most - amount).update(used=F("used") + amount))


def adjust(keys: Iterable[str], amount: int) -> None:
    for key in keys:  # One at a time, so that two requests cannot deadlock.
        Allowance.objects.filter(key=key).update(used=F("used") + amount)


def forget_old() -> None:
    Allowance.objects.filter(ends__lt=timezone.now() - timedelta(minutes=1)).delete()
