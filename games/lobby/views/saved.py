"""A visitor's saved games."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.kit.errors import InvalidInput
from games.lobby import forms, services
from games.lobby.records import Filters
from games.lobby.registry import all_games, game_choices, game_named, winning_hand_choices
from games.lobby.runs import services as runs
from games.lobby.views.pages import refused
from games.lobby.visitors import admit, visitor_of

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
    try:
        filters = forms.saved_filters(request.GET)
        page = services.list_saved(visitor, filters, forms.page(request.GET))
    except InvalidInput as error:
        return refused(request, "lobby/saved_list.html", {**context, "filtered": True}, error)
    tallies = [
        (game, services.scores_by_name(visitor, game.label)) for game in all_games() if game.keeps_scores
    ]
    found = {"page": page, "filtered": filters != Filters(), "runs": runs.recent(visitor), "tallies": tallies}
    return render(request, "lobby/saved_list.html", context | found)


@require_safe
@never_cache
def saved_game(request: HttpRequest, game_id: str) -> HttpResponse:
    record = services.read(game_id, visitor_of(request))
    if record.summary.in_play:
        return redirect("play", game_id)
    response: HttpResponse = game_named(record.summary.game).part("views.saved.show")(request, record)
    return response


@require_POST
def rename(request: HttpRequest, game_id: str) -> HttpResponse:
    services.rename(game_id, admit(request), request.POST.get("title", ""))
    return redirect("saved-game", game_id)


@require_POST
def delete(request: HttpRequest, game_id: str) -> HttpResponse:
    services.delete(game_id, admit(request))
    messages.success(request, "Deleted.")
    return redirect("saved")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def token(request: HttpRequest) -> HttpResponse:
    if "revoke" in request.POST:
        services.revoke_tokens(admit(request))
        messages.success(request, "None of your tokens works any more.")
        return redirect("token")
    made = services.issue_token(admit(request)) if request.method == "POST" else None
    return render(request, "lobby/token.html", {"token": made})
