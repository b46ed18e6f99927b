"""Side pots, and settling up."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby import forms
from games.lobby.records import Event, Json
from games.lobby.views.pages import refused, shareable, to_saved_game, tool
from games.lobby.visitors import form_saver
from games.poker.engine.dealing import MAX_PLAYERS
from games.poker.engine.pots import pot_name
from games.poker.services import pots as services
from games.poker.services.pots import TypedResult, TypedStake
from games.poker.views.showdown import PICKER

EXAMPLE = QueryDict(
    "board=Js 9d 7h 4c 2s&name=Ann&put_in=30&hand=Ah Ad&name=Bo&put_in=70&hand=Kh Kd"
    "&name=Cy&put_in=100&hand=Qh Qd&name=Di&put_in=10&hand=folded"
)
EVENING = QueryDict(
    "name=Ann&bought=20&stack=47.50&name=Bo&bought=20%2B20&stack=0&name=Cy&bought=20&stack=32.50"
)


@tool
def pots(request: HttpRequest) -> HttpResponse:
    sent = request.GET if "put_in" in request.GET else EXAMPLE
    rows = [TypedStake(*row) for row in _rows(sent, TypedStake._fields)]
    context = {
        "rows": _padded(rows, TypedStake()),
        "sent": forms.echo(sent),
        "deck": PICKER,
        "most": MAX_PLAYERS,
    }
    try:
        button = forms.number(sent, "button", "The button")
        settled = services.settle_typed(rows, sent.get("board", ""), sent.get("chip", ""), button)
        if request.method == "POST":
            return to_saved_game(request, services.save(settled, form_saver(request)))
    except InvalidInput as error:
        return refused(request, "poker/pots.html", context, error)
    return shareable(
        request, "poker/pots.html", context | layers(settled.setup, settled.log), **dict(sent.lists())
    )


def layers(setup: Json, log: Sequence[Event]) -> dict[str, Any]:
    """What `poker/layers.html` draws: a row for each pot, the highest on top, and a column for each
    player.
    """
    players, told = log[0].data["players"], [event.data for event in log if event.kind == "pot"]
    returned = {event.data["seat"]: event.data["amount"] for event in log if event.kind == "return"}
    found, below = [], 0
    for number, pot in enumerate(told):
        shares = [max(min(player["put_in"], pot["level"]) - below, 0) for player in players]
        cells = [
            (share, seat in pot["eligible"], seat in dict(pot["awards"])) for seat, share in enumerate(shares)
        ]
        found.append({**pot, "name": pot_name(number, len(told)), "cells": cells})
        below = pot["level"]
    won = [sum(dict(pot["awards"]).get(seat, 0) for pot in told) for seat in range(len(players))]
    return {
        "decimals": setup["decimals"],
        "button": setup["button"],
        "board": log[0].data["cards"],
        "names": [player["name"] for player in players],
        "pots": found,
        "any_returned": bool(returned),
        "players": [
            {**player, "returned": back, "paid": chips + back, "net": chips + back - player["put_in"]}
            for player, chips, back in zip(
                players, won, (returned.get(seat, 0) for seat in range(len(players))), strict=True
            )
        ],
    }


@require_safe
def settle(request: HttpRequest) -> HttpResponse:
    sent = request.GET if "stack" in request.GET else EVENING
    rows = [TypedResult(*row) for row in _rows(sent, TypedResult._fields)]
    context = {"rows": _padded(rows, TypedResult()), "most": services.MOST_DEBTORS}
    try:
        evening = services.end_evening(rows)
    except InvalidInput as error:
        return refused(request, "poker/settle.html", context, error)
    difference = sum(evening.results.values())
    found = {**evening._asdict(), "difference": abs(difference), "over": difference > 0}
    return shareable(request, "poker/settle.html", context | found, **dict(sent.lists()))


def _rows(sent: QueryDict, fields: Sequence[str]) -> list[tuple[str, ...]]:
    return [row for row in zip_longest(*map(sent.getlist, fields), fillvalue="") if "".join(row).strip()]


def _padded(rows: Sequence[Any], blank: Any) -> list[Any]:
    return [*rows, blank, blank][: max(len(rows), 2)]
