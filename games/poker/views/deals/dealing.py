"""The two pages that deal: once, or until a hand wins. A POST to either saves what it shows."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import read_save_request
from games.lobby.web.pages import get_or_post, refused, shareable, to_saved_game
from games.poker.engine.ranking.categories import HAND_LABELS
from games.poker.engine.ranking.dealing import MAX_PLAYERS, MIN_PLAYERS
from games.poker.engine.variants import OMAHA
from games.poker.forms.deals import DealForm, HuntForm, TableSizeForm
from games.poker.services import deals as services
from games.poker.views.deals.layout import DealLayout

TABLE_SIZES = {str(size): f"{size} players" for size in range(MIN_PLAYERS, MAX_PLAYERS + 1)}
SIZES_FOR_ANY_GAME = {size: label for size, label in TABLE_SIZES.items() if int(size) <= OMAHA.most_players}
SIZES_FOR_HOLDEM = {size: label for size, label in TABLE_SIZES.items() if size not in SIZES_FOR_ANY_GAME}


@get_or_post
def choose_players(request: HttpRequest, page: str) -> HttpResponse:
    """Redirect to `page` with the number of players in its path, where an HTML form cannot put it."""
    players = TableSizeForm(request.GET).value("players")
    query = request.GET.copy()
    query.pop("players", None)
    return redirect(reverse(page, args=[players], query=query))


@get_or_post
def deal_to_river(request: HttpRequest, players: str) -> HttpResponse:
    template = "poker/deals/deal.html"
    form = DealForm({**request.GET.dict(), "players": players})
    context: dict[str, object] = {
        "sizes": SIZES_FOR_ANY_GAME,
        "larger_sizes": SIZES_FOR_HOLDEM,
        "players": players,
        **form.game_context(),
    }
    try:
        dealt = services.deal_to_river(form.value("players"), form.value("seed"), form.value("variant"))
        if request.method == "POST":
            return to_saved_game(request, services.save_deal(dealt, read_save_request(request)))
    except InvalidInput as error:
        return refused(request, template, context, error)
    context["table"] = DealLayout.of(dealt.showdown)
    return shareable(request, template, context, seed=dealt.seed, variant=form.game_for_link())


@get_or_post
def hunt(request: HttpRequest, players: str) -> HttpResponse:
    template = "poker/deals/hunt.html"
    form = HuntForm({**request.GET.dict(), "players": players})
    context: dict[str, object] = {
        "sizes": TABLE_SIZES,
        "players": players,
        "hands": HAND_LABELS,
        "hand": form.chosen_hand(),
    }
    try:
        start = form.value("start")
        report = services.hunt(
            players=form.value("players"), hand=form.value("handname"), seed=form.value("seed"), start=start
        )
        if request.method == "POST":
            return to_saved_game(request, services.save_hunt(report, read_save_request(request)))
    except InvalidInput as error:
        return refused(request, template, context, error)
    context["report"] = report
    context["resume_query"] = _resume_query(report)
    context["table"] = DealLayout.of(report.showdown) if report.showdown else None
    return shareable(request, template, context, handname=report.hand, seed=report.seed, start=start or None)


def _resume_query(report: services.HuntReport) -> str:
    """The query that goes on with a hunt. After a win it finds that deal again at once, for Save."""
    start = report.deals - 1 if report.showdown else report.deals
    return "?" + urlencode({"handname": report.hand, "seed": report.seed, "start": start})
