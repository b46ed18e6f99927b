"""A page with no socket asks twice a second whether its game has changed, and mostly it has not."""

import re
from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse

from games.lobby.errors import NotFound
from games.lobby.live import services

_GAME = re.compile(r"(?:/api/v1)?/play/([\w-]{22})/?", re.ASCII)
_VERSION = re.compile(r"(?:^|&)version=([0-9]{1,9})(?:&|$)")


def answer_idle_polls(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Middleware that answers 204 to a poll of an unchanged game, for pages and the API alike.

    It comes early, since the rest of a request costs ten times as much.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        game = request.method == "GET" and _GAME.fullmatch(request.path_info)
        if game and (seen := _VERSION.search(request.META.get("QUERY_STRING", ""))):
            with suppress(NotFound):
                if not services.has_changed(game[1], int(seen[1])):
                    return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware
