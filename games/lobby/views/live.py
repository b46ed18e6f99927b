"""The one address of a game in play. A GET shows it, and a POST moves."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from games.kit.errors import InvalidInput
from games.lobby import forms
from games.lobby.errors import Stale
from games.lobby.live import seating, services
from games.lobby.live.invitations import invite
from games.lobby.registry import game_named
from games.lobby.views.pages import in_place, tool
from games.lobby.visitors import admit, visitor_of


@tool
@never_cache
def play(request: HttpRequest, game_id: str) -> HttpResponse:
    if request.method == "POST":
        try:
            with suppress(Stale):
                _act(request, game_id, admit(request))
        except InvalidInput as error:
            return _show(request, game_id, {"error": error, "sent": forms.echo(request.POST)}, status=400)
        if "HX-Request" not in request.headers:
            return redirect("play", game_id)
    return _show(request, game_id, {"sent": forms.echo(request.GET)})


@require_POST
def play_again(request: HttpRequest, game_id: str) -> HttpResponse:
    return redirect("play", services.play_again(game_id, admit(request)))


def _act(request: HttpRequest, game_id: str, visitor: int) -> None:
    sent = request.POST
    if "join" in sent:
        seating.join(game_id, visitor, sent.get("name", ""))
    elif "to" in sent:
        seating.hand_over(game_id, visitor, forms.required(sent, "seat", "The seat"), sent.get("to", ""))
    else:
        game = game_named(services.game_of(game_id))
        game.part("views.live.move")(sent, game_id, visitor, forms.required(sent, "version", "The version"))


def _show(request: HttpRequest, game_id: str, context: Mapping[str, Any], status: int = 200) -> HttpResponse:
    live = services.glimpse(game_id, visitor_of(request))
    if not live.in_play:
        result = reverse("saved-game", args=[game_id])
        return HttpResponseClientRedirect(result) if "HX-Request" in request.headers else redirect(result)
    here = reverse("play", args=[game_id])
    shared = {"live": live, "here": here, "invitation": invite(request.build_absolute_uri(here))}
    template, own = game_named(live.game).part("views.live.page")(live, request.GET)
    return in_place(request, render(request, template, {**shared, **own, **context}, status=status))
