"""Rate limits, by visitor and by address. Most counts are in the database, where servers share them.

docs/limits.md lists the figures, and a test holds the two equal.
"""

from collections.abc import Callable
from contextvars import ContextVar
from datetime import timedelta
from ipaddress import ip_network
from math import ceil
from typing import NamedTuple

from django.conf import settings

from games.lobby.errors import Busy
from games.lobby.throttling import allowances, tallies

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


class Limit(NamedTuple):
    what: str
    period: timedelta
    by_visitor: int | None
    by_address: int
    shared: bool = True
    """False if each process counts for itself."""


SIGN_INS = Limit("wrong passwords", 10 * MINUTE, 10, 100)
SIGN_UPS = Limit("new accounts", HOUR, None, 200)
NEWCOMERS = Limit("new visitors", HOUR, None, 1000)
SAVES = Limit("saves and new games", MINUTE, 60, 600)
UPLOADS = Limit("megabytes of uploads", HOUR, 1000, 5000)
DOWNLOADS = Limit("large downloads", HOUR, 30, 300)
RUNS = Limit("background runs", HOUR, 60, 600)
CALCULATIONS = Limit("costly calculations", MINUTE, 300, 1200)
MOVES = Limit("moves", MINUTE, 600, 12_000, shared=False)
CHAT = Limit("chat messages", MINUTE, 20, 2000, shared=False)
LIMITS = (SIGN_INS, SIGN_UPS, NEWCOMERS, SAVES, UPLOADS, DOWNLOADS, RUNS, CALCULATIONS, MOVES, CHAT)


class Asker(NamedTuple):
    address: str
    visitor: Callable[[], int | None]
    """Most requests never need it, and it costs a query."""

    @property
    def network(self) -> str:
        """The address, or for IPv6 its /64, since one household has all of that."""
        if ":" not in self.address or "." in self.address:
            return self.address.rpartition(":")[2]
        return str(ip_network((self.address.partition("%")[0], 64), strict=False))


asker: ContextVar[Asker | None] = ContextVar("asker", default=None)
"""Whose request this thread is serving. Commands and workers have none, and no limits."""


def limited() -> Asker | None:
    return asker.get() if settings.RATE_LIMITS else None


def spend(limit: Limit, amount: int = 1, *, who: str | None = None) -> None:
    """Count `amount` against a limit, or raise `Busy` and count nothing. `who` stands in for the visitor."""
    counts = allowances if limit.shared else tallies
    if (keys := _keys(limit, who)) and (refusal := counts.spend(keys, amount, limit.period)):
        key, wait = refusal
        seconds = ceil(wait.total_seconds())
        asking = limited()
        is_network = asking is not None and key == _network_key(limit, asking)
        whose = "from your network" if is_network else "from you"
        later = f"{seconds} seconds" if seconds < 120 else f"{ceil(seconds / 60)} minutes"
        raise Busy(f"There have been too many {limit.what} {whose}. Try again in {later}.", max(seconds, 1))


def adjust(limit: Limit, amount: int, *, who: str | None = None) -> None:
    """Correct what was spent, once the real cost is known."""
    if amount and (keys := _keys(limit, who)):
        allowances.adjust(keys, amount)


def require_room(held: Callable[[], int], most: int, what: str) -> None:
    if limited() and held() >= most:
        raise Busy(f"You have reached the limit of {most:,} {what}. Delete some, and try again.", 3600)


def _keys(limit: Limit, who: str | None) -> dict[str, int]:
    """The counters that this request adds to, each with its maximum."""
    if not (asking := limited()):
        return {}
    keys = {}
    if limit.by_visitor and (visitor := who or asking.visitor()):
        keys[f"{limit.what} by {visitor}"] = limit.by_visitor
    return keys | {_network_key(limit, asking): limit.by_address}


def _network_key(limit: Limit, asking: Asker) -> str:
    return f"{limit.what} at {asking.network}"
