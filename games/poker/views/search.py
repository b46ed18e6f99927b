"""The filter that the list of hands, the statistics and the exports share."""

from collections import Counter
from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest

from games.lobby.accounts.visitors import visitor_of
from games.lobby.web.forms import echo
from games.poker.analysis.measures import DEEDS
from games.poker.analysis.positions import Position
from games.poker.analysis.search import Search
from games.poker.analysis.situations import HABITS
from games.poker.engine.variants import HOLDEM
from games.poker.forms.hands import (
    FLOP_LABELS,
    ORDER_LABELS,
    POT_LABELS,
    RESULT_LABELS,
    SearchForm,
    WhichImportForm,
)
from games.poker.histories.money import unit_name
from games.poker.services import hands, notes, statistics, updating

SET_BY_LINKS = {"stakes", "import", "player"}
"""Tabs and links set these filters, so they alone do not unfold the form."""


def form_of(request: HttpRequest) -> SearchForm:
    visitor = visitor_of(request)
    played = hands.stakes(visitor)
    usual_game = hands.usual_game(visitor, played, WhichImportForm(request.GET).import_id())
    return SearchForm(request.GET, played, usual_game)


def read(request: HttpRequest, form: SearchForm) -> Search:
    """The form's search, with its player's name as the visitor's hands have it."""
    return hands.with_name_as_stored(visitor_of(request) or 0, form.search())


def in_one_unit(
    visitor: int, form: SearchForm, wanted: Search, *, anybody: bool
) -> tuple[Search, Counter[str]]:
    """The search in the unit that was chosen, or else that most of its hands are in, and each unit's count.

    Only the visitor's own hands count, or those of the search's player, unless `anybody`'s do.
    """
    if len(form.units) < 2:
        return wanted, Counter()
    counts = statistics.hands_by_unit(visitor, wanted, anybody=anybody)
    unit = wanted.unit or max(form.units, key=counts.__getitem__)
    counts[unit] += 0  # The chosen one has a tab, even with no hands.
    return replace(wanted, unit=unit), counts


def unit_tabs(wanted: Search, counts: Counter[str]) -> dict[str, Any]:
    """What `poker/statistics/units.html` needs, from `in_one_unit`."""
    units = [(unit, unit_name(unit), hands) for unit, hands in counts.most_common()]
    return {"unit": wanted.unit, "unit_name": unit_name(wanted.unit), "units": units}


def query_in_unit(form: SearchForm, unit: str, **changes: str) -> str:
    """The filter with some changes. It stays in the unit that is showing."""
    query = (
        {"game": form.value("game"), "stakes": unit if len(form.units) > 1 else ""} | form.filters() | changes
    )
    return urlencode({name: value for name, value in query.items() if value})


def context(request: HttpRequest, form: SearchForm) -> dict[str, Any]:
    """What `poker/hands/search.html` needs. Call it before any search: it brings older hands up to date."""
    filters, visitor = form.filters(), visitor_of(request)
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
        "actions": _actions(filters.get("action", "")),
        "pot_kinds": POT_LABELS,
        "flops": FLOP_LABELS,
        "tag_menu": {tag: tag for tag in notes.tags_of(visitor)},
        "chosen_leak": HABITS.get(filters.get("leak", "")),
        "outdated": updating.begin(visitor),
        "orders": ORDER_LABELS,
    }


def _actions(chosen: str) -> dict[str, str]:
    """The menu of what a player did. A link may ask for several things, and that gets an entry too."""
    menu = {name: deed.label for name, deed in DEEDS.items()}
    both = "; ".join(menu[name] for name in dict.fromkeys(chosen.split(",")) if name in menu)
    return menu | {chosen: both} if both else menu
