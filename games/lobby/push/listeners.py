"""The two kinds of listener at a socket, a page and a program, and what each is sent."""

from abc import ABC, abstractmethod
from typing import Any, Generic, TypeVar

from django.http import HttpRequest, HttpResponse, QueryDict
from pydantic_core import to_json

from games.lobby.accounts.identity import Identity
from games.lobby.errors import SocketOnly
from games.lobby.live import services
from games.lobby.live.invitations import Invitation
from games.lobby.live.schemas import fields_of
from games.lobby.live.screens import Frame, Painter
from games.lobby.live.snapshot import Snapshot
from games.lobby.throttling import limits

IS_SOCKET = "cardsite.is_socket"
"""A key in `request.META`, for a request that is the start of a WebSocket."""

News = TypeVar("News")


class Listener(ABC, Generic[News]):
    """`news` runs in the publisher's thread, and `message` in the event loop, once the reader is ready."""

    is_page = False

    def __init__(self, game_id: str, identity: Identity) -> None:
        self.game_id, self.identity = game_id, identity
        self.network: str | None = None
        """Where it is, unless the limits are off."""
        self.is_spectator = True

    @abstractmethod
    def news(self, snapshot: Snapshot, visitor: int | None, painter: Painter) -> News | None:
        """What it should now be showing, or None if there is nothing to tell it."""

    @abstractmethod
    def message(self, news: News) -> str:
        """The text to send. A slow reader may have skipped earlier news."""


class ProgramListener(Listener[str]):
    def __init__(self, game_id: str, identity: Identity, url: str) -> None:
        super().__init__(game_id, identity)
        self._url = url
        self._version = -1

    def news(self, snapshot: Snapshot, visitor: int | None, painter: Painter) -> str | None:
        if snapshot.version <= self._version:
            return None
        self._version = snapshot.version
        return to_json(fields_of(snapshot.view_for(visitor), self._url)).decode()

    def message(self, news: str) -> str:
        return news


class PageListener(Listener[Frame]):
    is_page = True

    def __init__(self, game_id: str, identity: Identity, query: QueryDict, invitation: Invitation) -> None:
        super().__init__(game_id, identity)
        self._query, self._invitation = query, invitation
        self._sent: Frame | None = None

    def news(self, snapshot: Snapshot, visitor: int | None, painter: Painter) -> Frame:
        return painter.frame(snapshot, visitor, self._query, self._invitation)

    def message(self, news: Frame) -> str:
        """The frame, with only the parts that the page does not have."""
        had, self._sent = self._sent.parts if self._sent else {}, news
        changed = {name: html for name, html in news.parts.items() if html != had.get(name)}
        return to_json(news._asdict() | {"parts": changed}).decode()


class Upgrade(HttpResponse):
    """A view's way of accepting a socket. The server takes it from there."""

    status_code = 101

    def __init__(self, listener: Listener[Any]) -> None:
        super().__init__()
        self.listener = listener


def upgrade(request: HttpRequest, listener: Listener[Any]) -> Upgrade:
    visitor = listener.identity.opened_as
    live = services.view_of(listener.game_id, visitor)
    if IS_SOCKET not in request.META:
        raise SocketOnly("This address is for a WebSocket. Where there is none, poll the game's own address.")
    listener.is_spectator = not (live.seated or live.hosting)
    if asker := limits.limited():
        listener.network = asker.network
    return Upgrade(listener)
