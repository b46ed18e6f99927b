"""The filter that the list of hands, the statistics and the exports share."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import Any

import numpy as np
from django.http import HttpRequest, QueryDict

from games.kit.errors import InvalidInput, blame, require_between, require_choice
from games.kit.money import parse_money
from games.kit.words import quote
from games.lobby import forms
from games.lobby.visitors import visitor_of
from games.poker.equity import Range
from games.poker.histories.facts import POSITIONS
from games.poker.histories.ledger import LONGEST_SCREEN_NAME, MOST_PLAYERS
from games.poker.histories.money import TOURNAMENT, unit_name, write_money
from games.poker.histories.search import ORDERS, RESULTS, Search
from games.poker.histories.sheets import Stakes
from games.poker.services import study

FIELDS = (
    "since",
    "until",
    "stakes",
    "position",
    "cards",
    "players",
    "player",
    "least_pot",
    "most_pot",
    "result",
    "import",
)


def form(request: HttpRequest, played: Sequence[Stakes]) -> dict[str, Any]:
    """What `poker/search.html` needs."""
    given = QueryDict(mutable=True)
    given.update({name: value for name in FIELDS if (value := request.GET.get(name, "").strip())})
    return {
        "any_hands": bool(played),
        "sent": forms.echo(request.GET),
        "query": given.urlencode(),
        "filtered": len(given),
        "unfolded": bool({*given} - {"stakes", "import", "player"}),
        "stakes": _stakes_menu(played),
        "positions": POSITIONS,
        "results": RESULTS,
        "orders": ORDERS,
    }


def read(request: HttpRequest, played: Sequence[Stakes], *, one_unit: bool = False) -> Search:
    """With `one_unit`, and none chosen, it is the one that the visitor has played most."""
    sent = request.GET
    text = {name: sent.get(name, "").strip() for name in (*FIELDS, "order")}
    search = Search(
        since=_date(text["since"], "since"),
        until=_date(text["until"], "until"),
        players=forms.number(sent, "players", "The number of players"),
        player=_label(text["player"], "player"),
        least_pot=_blinds(text["least_pot"], "least_pot"),
        most_pot=_blinds(text["most_pot"], "most_pot"),
        result=text["result"] and require_choice(text["result"], RESULTS, field="result", what="result"),
        imported=_label(text["import"], "import"),
        order=text["order"] and require_choice(text["order"], [*ORDERS][1:], field="order", what="order"),
    )
    if search.players is not None:
        require_between(search.players, 2, MOST_PLAYERS, field="players", what="The number of players")
    if text["position"]:
        chosen = require_choice(text["position"], POSITIONS, field="position", what="position")
        search = replace(search, position=list(POSITIONS).index(chosen))
    if text["cards"]:
        with blame("cards"):
            search = replace(search, combos=np.flatnonzero(Range.parse(text["cards"]).weights).tolist())
    search = study.spelt(visitor_of(request) or 0, search)
    units = list(study.units(played))
    if text["stakes"]:
        unit, _, blind = text["stakes"].partition(" ")
        if text["stakes"] not in _stakes_menu(played):
            raise InvalidInput(f"You have no hands at the stakes {quote(text['stakes'])}.", field="stakes")
        return replace(search, unit=unit, big_blind=int(blind) if blind else None)
    return replace(search, unit=units[0]) if len(units) == 1 or (units and one_unit) else search


def _stakes_menu(played: Sequence[Stakes]) -> dict[str, str]:
    menu = {}
    for unit in study.units(played):
        menu[unit] = unit_name(unit)
        blinds = [each for each in played if each.unit == unit != TOURNAMENT]
        for each in sorted(sorted(blinds, key=lambda each: -each.hands)[:30]):
            menu[f"{unit} {each.big_blind}"] = (
                f"{unit_name(unit)}: {write_money(each.big_blind, unit)} big blind"
            )
    return menu


def _date(text: str, field: str) -> date | None:
    try:
        return date.fromisoformat(text.replace("/", "-")) if text else None
    except ValueError:
        raise InvalidInput(f"{quote(text)} is not a date such as 2025-08-31.", field=field) from None


def _blinds(text: str, field: str) -> float | None:
    return float(parse_money(text.lower().removesuffix("bb"), field=field, what="The pot")) if text else None


def _label(text: str, field: str) -> str:
    if len(text) > LONGEST_SCREEN_NAME or not text.replace("\u200d", "").isprintable():
        raise InvalidInput(f"{quote(text)} cannot be the name of any {field}.", field=field)
    return text
