"""The filter that the list of hands, the statistics and the exports share."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest

from games.lobby.accounts.visitors import visitor_of
from games.lobby.web.forms import echo
from games.poker.analysis.facts import Position
from games.poker.analysis.search import Search
from games.poker.engine.variants import HOLDEM
from games.poker.forms.hands import ORDER_LABELS, RESULT_LABELS, SearchForm, WhichImportForm
from games.poker.services import hands

SET_BY_LINKS = {"stakes", "import", "player"}
"""Tabs and links set these filters, so they alone do not unfold the form."""


def form_of(request: HttpRequest) -> SearchForm:
    visitor = visitor_of(request)
    played = hands.stakes(visitor)
    usual_game = hands.usual_game(visitor, played, WhichImportForm(request.GET).import_id())
    return SearchForm(request.GET, played, usual_game)


def read(request: HttpRequest, form: SearchForm, *, one_unit: bool = False) -> Search:
    """The form's search, with its player's name as the visitor's hands have it."""
    return hands.with_name_as_stored(visitor_of(request) or 0, form.search(one_unit=one_unit))


def context(request: HttpRequest, form: SearchForm) -> dict[str, Any]:
    """What `poker/hands/search.html` needs."""
    filters = form.filters()
    # The game is chosen by tabs, and is no filter: clearing the filter keeps it.
    is_a_choice = len(form.games) > 1 and (form.variant != HOLDEM or form.value("game"))
    game = {"game": form.variant.name} if is_a_choice else {}
    return {
        "variant": form.variant,
        "is_holdem": form.variant == HOLDEM,
        "chosen_game": game.get("game"),
        "games": form.games,
        "unfiltered": f"{request.path}?{urlencode(game)}" if game else request.path,
        "any_hands": bool(form.played),
        "sent": echo(request.GET),
        "query": urlencode(game | filters),
        "filtered": len(filters),
        "unfolded": bool(filters.keys() - SET_BY_LINKS),
        "stakes": form.stakes_menu,
        "positions": {position.slug: position.label for position in Position},
        "results": RESULT_LABELS,
        "orders": ORDER_LABELS,
    }
