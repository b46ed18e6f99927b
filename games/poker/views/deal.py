"""The two pages that deal: once, or until a hand wins. A POST to either saves what it shows."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.kit.errors import InvalidInput
from games.lobby import forms as shared_forms
from games.lobby.views.pages import refused, shareable, to_saved_game, tool
from games.lobby.visitors import form_saver
from games.poker import forms
from games.poker.engine.categories import HAND_LABELS, parse_hand_name
from games.poker.engine.dealing import MAX_PLAYERS, MIN_PLAYERS
from games.poker.engine.hunt import MOST_PLAYERS_WITHOUT_A_PAIR
from games.poker.services import deals as services
from games.poker.views.table import Table

TABLE_SIZES = {str(size): f"{size} players" for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)}


@tool
def choose_players(request: HttpRequest, page: str) -> HttpResponse:
    """A form can only send a query, and the number of players belongs in the path."""
    query = request.GET.copy()
    players = forms.players(query.pop("players", ["10"])[-1])
    return redirect(reverse(page, args=[players], query=query))


@tool
def deal_to_river(request: HttpRequest, players: str) -> HttpResponse:
    context = {"sizes": TABLE_SIZES, "players": players}
    try:
        dealt = services.deal_to_river(forms.players(players), shared_forms.seed(request.GET))
        if request.method == "POST":
            return to_saved_game(request, services.save_deal(dealt, form_saver(request)))
    except InvalidInput as error:
        return refused(request, "poker/deal.html", context, error)
    return shareable(
        request, "poker/deal.html", {**context, "table": Table.of(dealt.showdown)}, seed=dealt.seed
    )


@tool
def hunt(request: HttpRequest, players: str) -> HttpResponse:
    context = {"sizes": TABLE_SIZES, "players": players, "hands": HAND_LABELS, "hand": ""}
    try:
        context["hand"] = hand = parse_hand_name(request.GET.get("handname", "straightflush"))
        start = shared_forms.number(request.GET, "start", "The number of deals already tried") or 0
        size = forms.players(players)
        report = services.hunt(size, hand, shared_forms.seed(request.GET), start=start)
        if request.method == "POST":
            return to_saved_game(request, services.save_hunt(report, form_saver(request)))
    except InvalidInput as error:
        return refused(request, "poker/hunt.html", context, error)
    query = {"handname": hand, "seed": report.seed}
    found = {
        "report": report,
        # Where to go on from, and where Save finds the same deal again at once.
        "from_here": "?" + urlencode({**query, "start": report.deals - bool(report.showdown)}),
        "table": report.showdown and Table.of(report.showdown),
        "impossible": hand == "highcard" and size > MOST_PLAYERS_WITHOUT_A_PAIR,
    }
    return shareable(request, "poker/hunt.html", context | found, **query, start=start or None)
