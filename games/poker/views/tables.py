"""Setting up a table, and the list of hands."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.kit.errors import InvalidInput, require_between
from games.lobby import forms
from games.lobby import services as lobby
from games.lobby.forms import PlayerRow
from games.lobby.live.records import FRIEND, PERSON
from games.lobby.records import Filters
from games.lobby.views.pages import refused, tool
from games.lobby.visitors import form_saver, visitor_of
from games.poker.engine.table import MOST_CHAIRS, Stakes
from games.poker.services import tables as services

AGAINST_BOTS = [
    PlayerRow("You", PERSON),
    *(PlayerRow("", bot) for bot in ("casual", "regular", "casual", "regular", "shark")),
]
WITH_FRIENDS = [PlayerRow("", PERSON), *[PlayerRow("", FRIEND)] * 5]
NUMBERS = {
    "small_blind": "The small blind",
    "big_blind": "The big blind",
    "buy_in": "The buy-in",
    "ante": "The ante",
    "clock": "The clock",
}


@tool
@never_cache
def set_up(request: HttpRequest) -> HttpResponse:
    sent, rows = request.POST, forms.player_rows(request.POST, usual=FRIEND)
    context = {
        "rows": rows or WITH_FRIENDS,
        "who": services.who_can_sit(),
        "most": MOST_CHAIRS,
        "sent": forms.echo(sent),
        "tables": lobby.list_saved(visitor_of(request), Filters(game="poker", kind="table"), per_page=10),
    }
    if request.method != "POST":
        return render(request, "poker/tables.html", context)
    try:
        rows = AGAINST_BOTS if "quick" in sent else rows
        return redirect("play", services.open_table(_stakes(sent, len(rows)), rows, form_saver(request)))
    except InvalidInput as error:
        return refused(request, "poker/tables.html", context, error)


def _stakes(sent: QueryDict, chairs: int) -> Stakes:
    given = {
        name: value for name, what in NUMBERS.items() if (value := forms.number(sent, name, what)) is not None
    }
    if sent.get("ante_from") == "big_blind":
        given["big_blind_ante"] = given.pop("ante", 0)
    if sent.get("format") == "sit_and_go":
        hands = forms.number(sent, "level_hands", "The hands at each level")
        given["level_hands"] = require_between(
            10 if hands is None else hands, 1, 1000, field="level_hands", what="The hands at each level"
        )
    return Stakes(chairs, **given)
