"""Games in play as the API gives them. A game's own routes answer through `started` and `moved`."""

from collections.abc import Callable
from typing import Any, Generic, Self, TypeVar

from django.http import HttpRequest
from django.urls import reverse
from ninja import Status
from pydantic import BaseModel, Field

from games.lobby.accounts.visitors import token_holder
from games.lobby.errors import Stale
from games.lobby.live import services
from games.lobby.live.records import GameView, V
from games.lobby.registry import live_parts


class SeatOut(BaseModel):
    number: int
    name: str
    bot: str = Field(description="Empty if no bot plays it.")
    open: bool
    closed: bool
    yours: bool


class ChatLineOut(BaseModel):
    number: int = Field(description="It only ever grows.")
    name: str
    text: str


class ViewOut(BaseModel, Generic[V]):
    """A game's view as the API gives it. `V` is the game's own type of view."""

    @classmethod
    def of(cls, view: V) -> Self:
        raise NotImplementedError


Out = TypeVar("Out", bound=ViewOut[Any])


class LiveOut(BaseModel, Generic[Out]):
    id: str
    url: str = Field(description="The game's page, which is also its invitation.")
    game: str
    kind: str
    title: str
    setup: dict[str, Any]
    version: int
    in_play: bool
    hosting: bool
    seats: list[SeatOut]
    chat: list[ChatLineOut] = Field(description="The latest lines that you may read, the oldest first.")
    moved_to: str | None = Field(
        description="The game that has taken you from this one, as a tournament does."
    )
    view: Out = Field(description="What your seats may see. Each game's own routes list its fields.")


class MovedOut(LiveOut[Out], Generic[Out]):
    applied: bool = Field(description="False if the move was stale, and so changed nothing.")


def game_as_seen(request: HttpRequest, game_id: str, visitor: int | None) -> dict[str, Any]:
    """The fields of a `LiveOut`."""
    url = request.build_absolute_uri(reverse("play", args=[game_id]))
    return fields_of(services.view_of(game_id, visitor), url)


def fields_of(live: GameView[Any], url: str) -> dict[str, Any]:
    lines = live.chat.lines if live.chat else ()
    seats = [
        SeatOut(number=s.number, name=s.name, bot=s.bot, open=s.open, closed=s.closed, yours=s.yours)
        for s in live.seats
    ]
    return {
        "id": live.id,
        "url": url,
        "game": live.game,
        "kind": live.kind,
        "title": live.title,
        "setup": live.setup,
        "version": live.version,
        "in_play": live.in_play,
        "hosting": live.hosting,
        "seats": seats,
        "chat": [ChatLineOut(number=line.number, name=line.name, text=line.text) for line in lines],
        "moved_to": live.moved_to or None,
        "view": live_parts(live.game, live.kind).view_schema.of(live.view),
    }


def started(request: HttpRequest, game_id: str) -> Status[dict[str, Any]]:
    """The answer of every route that starts a game: a `LiveOut`."""
    return Status(201, game_as_seen(request, game_id, token_holder(request)))


def moved(request: HttpRequest, game_id: str, move: Callable[[], None]) -> dict[str, Any]:
    """Make the move, and give the fields of a `MovedOut`."""
    try:
        move()
    except Stale:
        applied = False
    else:
        applied = True
    return {**game_as_seen(request, game_id, token_holder(request)), "applied": applied}
