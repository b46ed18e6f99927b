"""Rate limits that each process counts for itself, for requests that cost less than a write to count them."""

import threading
from collections.abc import Mapping
from datetime import datetime, timedelta

from django.utils import timezone

_lock = threading.Lock()
_used: dict[str, tuple[datetime, int]] = {}
"""When each key's period ends, and its count. The oldest period comes first."""


def spend(limits: Mapping[str, int], amount: int, period: timedelta) -> tuple[str, timedelta] | None:
    """Add `amount` to every key. If one has too little left, return it and the time until it has more."""
    now = timezone.now()
    with _lock:
        while _used and _used[oldest := next(iter(_used))][0] <= now:
            del _used[oldest]
        running = {key: _used.get(key, (now + period, 0)) for key in limits}
        for key, (ends, used) in running.items():
            if used + amount > limits[key]:
                return key, ends - now
        _used.update({key: (ends, used + amount) for key, (ends, used) in running.items()})
    return None
