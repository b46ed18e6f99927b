"""The one address of a game in play. A GET shows it, and a POST moves.

The page's script asks for JSON, and gets the page's parts. Without script, every answer is a whole page.
"""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from games.kit.errors import InvalidInput
from games.lobby.accounts.identity import Identity
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.chat import services as chat
from games.lobby.errors import Forbidden, Stale
from games.lobby.live import rematches, seating, services
from games.lobby.live.forms import ChatForm, HandOverForm, JoinForm, VersionForm
from games.lobby.live.invitations import Invitation, invite
from games.lobby.live.screens import Painter
from games.lobby.push.listeners import PageListener, upgrade
from games.lobby.registry import live_parts
from games.lobby.web import forms
from games.lobby.web.pages import LONGEST_ADDRESS, address_of, get_or_post, wants_json


@get_or_post
@never_cache
def play(request: HttpRequest, game_id: str) -> HttpResponse:
    if request.method == "POST":
        return _post(request, game_id)
    if wants_json(request):
        return _parts(request, game_id)
    if "HX-Request" in request.headers and "version" in request.GET:
        return HttpResponseClientRefresh()  # A page of release 0.1, left open through an upgrade.
    return _page(request, game_id, {"sent": forms.echo(request.GET)})


@require_GET
def socket(request: HttpRequest, game_id: str) -> HttpResponse:
    # A browser sends its cookies whichever site opens the socket.
    if request.headers.get("Origin", "").partition("://")[2] != request.get_host():
        raise Forbidden("Only this site's own pages can open this socket.")
    listener = PageListener(game_id, Identity.of_browser(request), request.GET, _invitation(request, game_id))
    return upgrade(request, listener)


@get_or_post
@never_cache
def play_again(request: HttpRequest, game_id: str) -> HttpResponse:
    """A GET is the results page asking whether a rematch has begun."""
    if rematches.is_reopened(game_id, visitor_of(request)):
        address = reverse("play", args=[game_id])
        is_poll = request.method != "POST" and "HX-Request" in request.headers
        return HttpResponseClientRedirect(address) if is_poll else redirect(address)
    if request.method == "POST":
        return redirect("play", rematches.play_again(game_id, get_or_create_visitor(request)))
    if "HX-Request" not in request.headers:
        return redirect("saved-game", game_id)
    if rematches.in_play(game_id, visitor_of(request)) is None:
        return HttpResponse(status=204)
    return render(request, "lobby/live/again.html", again_context(request, game_id))


def again_context(request: HttpRequest, game_id: str) -> dict[str, Any]:
    visitor = visitor_of(request)
    return {
        "request": request,
        "csrf_token": get_token(request),
        "game_id": game_id,
        "rematch": rematches.in_play(game_id, visitor),
        "may_be_asked": rematches.may_be_asked(game_id, visitor),
    }


def form_fields(request: HttpRequest, version: int) -> SafeString:
    """What a form that makes a move needs without script."""
    fields = {"csrfmiddlewaretoken": get_token(request), "version": version}
    return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields.items())


def _post(request: HttpRequest, game_id: str) -> HttpResponse:
    if "show" in request.POST:  # A button that makes no move, but puts its form in the page's query.
        asked = {name: request.POST[name] for name in request.POST["show"].split() if name in request.POST}
        return redirect(address_of(request, **asked)[:LONGEST_ADDRESS])
    try:
        try:
            _act(request, game_id, get_or_create_visitor(request))
        except Stale as stale:
            raise InvalidInput(str(stale), code="stale") from None
    except InvalidInput as error:
        if wants_json(request):
            raise
        status = 409 if error.code == "stale" else 400
        return _page(request, game_id, {"error": error, "sent": forms.echo(request.POST)}, status=status)
    if not wants_json(request):
        return redirect("play", game_id)
    if request.headers.get("Prefer") == "return=minimal":  # Its socket will bring the change.
        return HttpResponse(status=204)
    return _parts(request, game_id)


def _act(request: HttpRequest, game_id: str, visitor: int) -> None:
    sent = request.POST
    if "join" in sent:
        seating.join(game_id, visitor, JoinForm(sent).value("name"))
    elif "to" in sent:
        form = HandOverForm(sent)
        seating.hand_over(game_id, visitor=visitor, number=form.value("seat"), to=form.value("to"))
    elif "text" in sent:
        chat.say(game_id, visitor, ChatForm(sent).value("text"))
    elif muting := next((name for name in ("mute", "unmute") if name in sent), None):
        chat.mute(game_id, visitor, ChatForm(sent).value(muting), muted=muting == "mute")
    elif "spectators" in sent:
        chat.show_to_spectators(game_id, visitor, shown=ChatForm(sent).value("spectators") == "yes")
    else:
        live_parts(*services.game_and_kind(game_id)).move(
            sent, game_id, visitor, VersionForm(sent).value("version")
        )


def _parts(request: HttpRequest, game_id: str) -> HttpResponse:
    visitor = visitor_of(request)
    snapshot = services.look(game_id, visitor)
    frame = Painter(game_id).frame(snapshot, visitor, request.GET, _invitation(request, game_id))
    return JsonResponse(frame._asdict())


def _page(request: HttpRequest, game_id: str, context: dict[str, Any], status: int = 200) -> HttpResponse:
    visitor = visitor_of(request)
    snapshot = services.look(game_id, visitor)
    live = snapshot.view_for(visitor)
    if live.moved_to and "watch" not in request.GET:
        return redirect("play", live.moved_to)
    if not live.in_play:
        if error := context.get("error"):
            messages.info(request, error.message)
        return redirect("saved-game", game_id)
    fields, invitation = form_fields(request, live.version), _invitation(request, game_id)
    frame = Painter(game_id, context | {"form_fields": fields}).frame(
        snapshot, visitor, request.GET, invitation
    )
    game = live_parts(live.game, live.kind)
    context |= {
        "live": live,
        "here": reverse("play", args=[game_id]),
        "invitation": invitation,
        "frame": frame,
        "parts": frame.parts,
        "your_turn": frame.your_turn,
    }
    return render(request, game.template, context | game.page_context(live, request.GET), status=status)


def _invitation(request: HttpRequest, game_id: str) -> Invitation:
    return invite(request.build_absolute_uri(reverse("play", args=[game_id])))
