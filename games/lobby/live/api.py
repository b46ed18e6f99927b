"""API routes for watching and joining any game in play. Each game has its own for starting and moving."""

from collections.abc import Callable
from typing import Any, Self

from django.http import HttpRequest
from django.urls import reverse
from ninja import Router, Status
from pydantic import BaseModel, Field

from games.lobby.errors import Stale
from games.lobby.live import seating, services
from games.lobby.schemas import REFUSALS, Request, example
from games.lobby.visitors import Token, token_holder

router = Router()


class SeatOut(BaseModel):
    number: int
    name: str
    bot: str = Field(description="Empty if no bot plays it.")
    open: bool
    closed: bool
    yours: bool


class LiveOut(BaseModel):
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
    view: dict[str, Any] = Field(description="What your seats may see. Each game has its own fields.")

    @classmethod
    def of(cls, request: HttpRequest, game_id: str, visitor: int | None, **more: Any) -> Self:
        live = services.glimpse(game_id, visitor)
        url = request.build_absolute_uri(reverse("play", args=[game_id]))
        return cls(**vars(live) | {"seats": [vars(seat) for seat in live.seats]}, url=url, **more)


class MovedOut(LiveOut):
    applied: bool = Field(description="False if the move was stale, and so changed nothing.")


class JoinIn(Request):
    model_config = example(name="Bo")
    name: str


class HandOverIn(Request):
    model_config = example(seat=1, to="open")
    seat: int
    to: str = Field(
        description="A bot's name, me, open, or, where the game can go on without the player, nobody."
    )


def started(request: HttpRequest, game_id: str) -> Status[LiveOut]:
    return Status(201, LiveOut.of(request, game_id, token_holder(request)))


def moved(request: HttpRequest, game_id: str, move: Callable[[], None]) -> MovedOut:
    try:
        move()
    except Stale:
        return MovedOut.of(request, game_id, token_holder(request), applied=False)
    return MovedOut.of(request, game_id, token_holder(request), applied=True)


@router.get("{id}", response={200: LiveOut, 204: None, **REFUSALS})
def watch_a_game(request: HttpRequest, id: str, version: int | None = None) -> LiveOut:
    """Send the version that you hold, and get 204 until it changes. Bots move while somebody is asking."""
    return LiveOut.of(request, id, Token()(request))  # `polls` has answered already if nothing has changed.


@router.post("{id}/seat", auth=Token(), response={200: LiveOut, **REFUSALS})
def hand_a_seat_over(request: HttpRequest, id: str, body: HandOverIn) -> LiveOut:
    """Your own seat, or any if you are the host."""
    seating.hand_over(id, token_holder(request), body.seat, body.to)
    return LiveOut.of(request, id, token_holder(request))


@router.post("{id}/join", auth=Token(), response={200: LiveOut, **REFUSALS})
def take_an_open_seat(request: HttpRequest, id: str, body: JoinIn) -> LiveOut:
    seating.join(id, token_holder(request), body.name)
    return LiveOut.of(request, id, token_holder(request))


@router.post("{id}/again", auth=Token(), response={201: LiveOut, **REFUSALS})
def play_again(request: HttpRequest, id: str) -> Status[LiveOut]:
    """A new game for the same players. All who ask get the same one."""
    return started(request, services.play_again(id, token_holder(request)))
