"""API routes for watching and joining any game in play. Each game has its own for starting and moving."""

from functools import reduce
from operator import or_
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from ninja import Router, Status
from pydantic import Field

from games.lobby.accounts.identity import Identity
from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.chat import services as chat
from games.lobby.live import rematches, seating
from games.lobby.live.schemas import LiveOut, game_as_seen, started
from games.lobby.push.listeners import ProgramListener, upgrade
from games.lobby.registry import all_games
from games.lobby.web.schemas import REFUSALS, Refusal, Request, example

router = Router()

_KINDS = [kind for game in all_games() for kind in (game.parts.live, *game.parts.live_kinds.values())]
_AnyView = reduce(or_, [kind.view_schema for kind in _KINDS])
AnyLiveOut = LiveOut[_AnyView]  # type: ignore[valid-type]


class JoinIn(Request):
    model_config = example(name="Bo")
    name: str


class HandOverIn(Request):
    model_config = example(seat=1, to="open")
    seat: int
    to: str = Field(
        description="A bot's name, me, open, or, where the game can go on without the player, nobody."
    )


class SayIn(Request):
    model_config = example(text="Nice hand")
    text: str


class MuteIn(Request):
    model_config = example(seat=1, muted=True)
    seat: int
    muted: bool = True


class SpectatorsIn(Request):
    model_config = example(can_read=True)
    can_read: bool


@router.get("{id}", response={200: AnyLiveOut, 204: None, **REFUSALS})
def watch_a_game(request: HttpRequest, id: str, version: int | None = None) -> dict[str, Any]:
    """Send the version that you hold, and get 204 until it changes."""
    return game_as_seen(request, id, Token()(request))  # `polls` has answered already if nothing has changed.


@router.get("{id}/socket", response={101: None, 426: Refusal, **REFUSALS})
def listen_to_a_game(request: HttpRequest, id: str) -> HttpResponse:
    """A WebSocket. It sends what `GET play/{id}` gives, at once and after each change."""
    url = request.build_absolute_uri(reverse("play", args=[id]))
    return upgrade(request, ProgramListener(id, Identity.of_program(request), url))


@router.post("{id}/seat", auth=Token(), response={200: AnyLiveOut, **REFUSALS})
def hand_a_seat_over(request: HttpRequest, id: str, body: HandOverIn) -> dict[str, Any]:
    """Your own seat, or any if you are the host."""
    seating.hand_over(id, token_holder(request), body.seat, body.to)
    return game_as_seen(request, id, token_holder(request))


@router.post("{id}/join", auth=Token(), response={200: AnyLiveOut, **REFUSALS})
def take_an_open_seat(request: HttpRequest, id: str, body: JoinIn) -> dict[str, Any]:
    seating.join(id, token_holder(request), body.name)
    return game_as_seen(request, id, token_holder(request))


@router.post("{id}/again", auth=Token(), response={201: AnyLiveOut, **REFUSALS})
def play_again(request: HttpRequest, id: str) -> Status[dict[str, Any]]:
    """A new game for the same players. All who ask get the same one. A table deals only to those who ask."""
    return started(request, rematches.play_again(id, token_holder(request)))


@router.post("{id}/chat", auth=Token(), response={200: AnyLiveOut, **REFUSALS})
def say_something(request: HttpRequest, id: str, body: SayIn) -> dict[str, Any]:
    chat.say(id, token_holder(request), body.text)
    return game_as_seen(request, id, token_holder(request))


@router.post("{id}/chat/mute", auth=Token(), response={200: AnyLiveOut, **REFUSALS})
def mute_a_player(request: HttpRequest, id: str, body: MuteIn) -> dict[str, Any]:
    """For the host. It also hides what they have said."""
    chat.mute(id, token_holder(request), body.seat, muted=body.muted)
    return game_as_seen(request, id, token_holder(request))


@router.post("{id}/chat/spectators", auth=Token(), response={200: AnyLiveOut, **REFUSALS})
def show_the_chat_to_spectators(request: HttpRequest, id: str, body: SpectatorsIn) -> dict[str, Any]:
    """For the host."""
    chat.show_to_spectators(id, token_holder(request), shown=body.can_read)
    return game_as_seen(request, id, token_holder(request))
