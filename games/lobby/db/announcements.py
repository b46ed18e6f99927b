"""Telling every server process that a game has changed. A lost announcement costs only delay.

PostgreSQL has LISTEN and NOTIFY. On SQLite an announcement is a row, which each process looks for.
"""

import threading
from collections.abc import Iterable
from typing import Protocol

from django.db import connection, transaction
from django.db.models import F, Max, QuerySet
from django.utils import timezone

from games.lobby.db import plain_sql
from games.lobby.models import Announcement, SavedGame

CHANNEL = "cardsite_games"
LOOK_SECONDS = 0.015
"""The longest that a process is late in hearing from another."""
ROWS_KEPT = 1000

heard = threading.Event()
"""Set when this process has news for itself, so that it need not wait for its next look."""


def announce(game_id: str) -> None:
    """It is heard when the transaction commits, and never if it does not."""
    if connection.vendor == "postgresql":
        plain_sql.rows("SELECT pg_notify(%s, %s)", CHANNEL, game_id)
    else:
        number = plain_sql.insert("INSERT INTO lobby_announcement (slug) VALUES (%s)", game_id)
        if number % ROWS_KEPT == 0:
            Announcement.objects.filter(pk__lt=number - ROWS_KEPT).delete()
    transaction.on_commit(heard.set)


def players_changed(games: QuerySet[SavedGame]) -> None:
    """Somebody has gone, or become another visitor. Pages show it, and the scheduler lets games catch up."""
    in_play = games.filter(in_play=True)
    in_play.update(version=F("version") + 1)
    in_play.exclude(wake=None, due__isnull=False).update(wake=timezone.now())  # Those wait for a visitor.
    for game_id in in_play.values_list("slug", flat=True):
        announce(game_id)


class Receiver(Protocol):
    def changed(self) -> Iterable[str]:
        """The games that were announced since the last call. It does not wait."""


def receiver() -> Receiver:
    """It uses this thread's connection, and is of no use once that has closed."""
    return _Notifications() if connection.vendor == "postgresql" else _Rows()


class _Notifications:
    def __init__(self) -> None:
        plain_sql.write(f"LISTEN {CHANNEL}")

    def changed(self) -> list[str]:
        with connection.wrap_database_errors:
            return [notice.payload for notice in connection.connection.notifies(timeout=0)]


class _Rows:
    def __init__(self) -> None:
        self._last = Announcement.objects.aggregate(last=Max("pk"))["last"] or 0

    def changed(self) -> list[str]:
        rows = plain_sql.rows("SELECT id, slug FROM lobby_announcement WHERE id > %s ORDER BY id", self._last)
        if rows:
            self._last = rows[-1][0]
        return [game_id for _, game_id in rows]
