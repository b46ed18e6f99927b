"""Draws each change once for all of this process's listeners, in one thread that waits for none of them."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from enum import Enum
from typing import Any

from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection

from games.lobby.accounts.identity import visitors_now
from games.lobby.db import announcements
from games.lobby.errors import NotFound
from games.lobby.live import repository
from games.lobby.live.screens import Painter
from games.lobby.live.snapshot import Snapshot
from games.lobby.push.listeners import Listener

RECHECK_SECONDS = 5
"""A game that has been quiet for so long is read anyway, for a lost announcement or somebody who is away."""
OUTAGE_SECONDS = 1
STUCK_SECONDS = 4

logger = logging.getLogger(__name__)


class Ending(Enum):
    """Why a socket is closed, as its closing code."""

    FAULT = 1011
    OUTAGE = 1013
    SIGNED_OUT = 4401
    DELETED = 4404


Deliver = Callable[[Any], None]
"""Takes a listener's news, or an `Ending`. It must not wait."""


class _Room:
    def __init__(self, game_id: str) -> None:
        self.listeners: dict[Listener[Any], Deliver] = {}
        self.painter = Painter(game_id)
        self.row = 0
        self.shown: object = None
        """The version and who was away, when it was last published."""
        self.read_at = time.monotonic()


class Publisher:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._rooms: dict[str, _Room] = {}
        self._newcomers: set[Listener[Any]] = set()
        self._in_use = threading.Event()
        self._moved_at = time.monotonic()

    @property
    def is_stuck(self) -> bool:
        """Whether it has hung, as in a query to a database that does not answer."""
        return time.monotonic() - self._moved_at > STUCK_SECONDS

    def start(self) -> None:
        threading.Thread(target=self._run, name="publisher", daemon=True).start()

    def add(self, listener: Listener[Any], deliver: Deliver) -> None:
        with self._lock:
            if listener.game_id not in self._rooms:
                self._rooms[listener.game_id] = _Room(listener.game_id)
            self._rooms[listener.game_id].listeners[listener] = deliver
            self._newcomers.add(listener)
            self._in_use.set()
        announcements.heard.set()

    def remove(self, listener: Listener[Any]) -> None:
        with self._lock:
            room = self._rooms[listener.game_id]
            del room.listeners[listener]
            self._newcomers.discard(listener)
            if not room.listeners:
                del self._rooms[listener.game_id]
            if not self._rooms:
                self._in_use.clear()

    def present(self) -> set[tuple[int, int]]:
        """Each game's row with each visitor who is listening to it."""
        with self._lock:
            return {
                (room.row, visitor)
                for room in self._rooms.values()
                for listener in room.listeners
                if (visitor := listener.identity.opened_as)
            }

    def _run(self) -> None:
        while self._in_use.wait():
            try:
                self._publish_while_in_use()
            except (DatabaseError, InterfaceError):  # Requests log the outage, and tell the players of it.
                for _, deliver in self._listeners_of(list(self._rooms)):
                    deliver(Ending.OUTAGE)
                time.sleep(OUTAGE_SECONDS)
            with suppress(DatabaseError, InterfaceError):
                connection.close()  # PostgreSQL would otherwise queue announcements for it.

    def _publish_while_in_use(self) -> None:
        receiver, next_recheck = announcements.receiver(), 0.0
        while self._in_use.is_set():
            announcements.heard.wait(announcements.LOOK_SECONDS)
            announcements.heard.clear()
            self._moved_at = time.monotonic()
            with self._lock:
                newcomers, self._newcomers = self._newcomers, set()
            games = dict.fromkeys([*receiver.changed(), *(each.game_id for each in newcomers)])
            if (now := time.monotonic()) >= next_recheck:
                games |= dict.fromkeys(self._quiet_since(now - RECHECK_SECONDS))
                next_recheck = now + 0.2
            for game_id in games:
                self._publish(game_id, newcomers)
                self._moved_at = time.monotonic()

    def _quiet_since(self, moment: float) -> list[str]:
        with self._lock:
            return [game_id for game_id, room in self._rooms.items() if room.read_at < moment]

    def _listeners_of(self, games: Iterable[str]) -> list[tuple[Listener[Any], Deliver]]:
        with self._lock:
            rooms = [self._rooms[game_id] for game_id in games if game_id in self._rooms]
            return [pair for room in rooms for pair in room.listeners.items()]

    def _publish(self, game_id: str, newcomers: set[Listener[Any]]) -> None:
        if (room := self._rooms.get(game_id)) is None:
            return
        listeners, room.read_at = self._listeners_of([game_id]), time.monotonic()
        try:
            snapshot = Snapshot(repository.load(game_id))
            before, room.shown, room.row = room.shown, (snapshot.version, snapshot.away), snapshot.row
            behind = [pair for pair in listeners if room.shown != before or pair[0] in newcomers]
            # Asked after the game is read, so that nothing later than a signing out can be seen.
            visitors = visitors_now({listener.identity for listener, _ in behind})
            for listener, deliver in behind:
                if news := _news_for(listener, visitors[listener.identity], snapshot, room.painter):
                    deliver(news)
        except (DatabaseError, InterfaceError):
            raise
        except Exception as error:
            is_gone = isinstance(error, NotFound)
            if not is_gone:  # The listeners come back through a request, which gets past the fault.
                logger.exception("A game could not be sent to its listeners")
            for _, deliver in listeners:
                deliver(Ending.DELETED if is_gone else Ending.FAULT)


def _news_for(listener: Listener[Any], visitor: int | None, snapshot: Snapshot, painter: Painter) -> object:
    is_someone_else = visitor != listener.identity.opened_as
    # A page comes back with the cookies that its browser has now.
    if (is_someone_else and listener.is_page) or (visitor is None and settings.REQUIRE_SIGN_IN):
        return Ending.SIGNED_OUT
    return listener.news(snapshot, visitor, painter)
