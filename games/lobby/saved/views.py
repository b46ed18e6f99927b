"""A visitor's saved games."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.kit.errors import InvalidInput
from games.lobby import compiling
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.registry import all_games, game_choices, game_named, winning_hand_choices
from games.lobby.runs import services as runs
from games.lobby.saved import services
from games.lobby.saved.forms import FilterForm, RenameForm
from games.lobby.saved.records import Filters
from games.lobby.web import forms
from games.lobby.web.pages import refused

PERIODS = {"1": "Past 24 hours", "7": "Past week", "30": "Past month", "365": "Past year"}


@require_safe
@never_cache
def saved_games(request: HttpRequest) -> HttpResponse:
    visitor = visitor_of(request)
    context = {
        "games": game_choices(),
        "hands": winning_hand_choices(),
        "periods": PERIODS,
        "sent": forms.echo(request.GET),
    }
    form = FilterForm(request.GET)
    try:
        filters = form.filters()
        page = services.list_saved(visitor, filters, form.page_number())
    except InvalidInput as error:
        return refused(request, "lobby/saved/list.html", {**context, "filtered": True}, error)
    found = {
        "page": page,
        "filtered": filters != Filters(),
        "runs": runs.recent(visitor),
        "sections": [
            render_to_string(*section(visitor))
            for game in all_games()
            if (section := game.parts.beside_saved_games)
        ],
    }
    return render(request, "lobby/saved/list.html", context | found)


@require_safe
@never_cache
def saved_game(request: HttpRequest, game_id: str) -> HttpResponse:
    record = services.read(game_id, visitor_of(request))
    if record.summary.in_play:
        return redirect("play", game_id)
    compiling.require(record.summary.game)
    response: HttpResponse = game_named(record.summary.game).parts.saved_page(request, record)
    return response


@require_POST
def rename(request: HttpRequest, game_id: str) -> HttpResponse:
    services.rename(game_id, get_or_create_visitor(request), RenameForm(request.POST).value("title"))
    return redirect("saved-game", game_id)


@require_POST
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    services.delete(game_id, get_or_create_visitor(request))
    messages.success(request, "Deleted.")
    return redirect("saved")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def token(request: HttpRequest) -> HttpResponse:
    if "revoke" in request.POST:
        if services.revoke_tokens(get_or_create_visitor(request)):
            messages.success(request, "None of your tokens works any more.")
        else:
            whose = "Your account has" if request.user.is_authenticated else "You are not signed in, and have"
            messages.info(request, f"{whose} no tokens to revoke.")
        return redirect("token")
    made = services.issue_token(get_or_create_visitor(request)) if request.method == "POST" else None
    return render(request, "lobby/accounts/token.html", {"token": made})
