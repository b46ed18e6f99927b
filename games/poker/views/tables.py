"""Setting up a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.kit.errors import InvalidInput
from games.lobby.accounts.names import with_own_name
from games.lobby.accounts.visitors import visitor_of
from games.lobby.clubs.starting import Starting, from_club, read_save_request
from games.lobby.live.records import FRIEND, PERSON
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import Filters
from games.lobby.web import forms
from games.lobby.web.forms import PlayerRow, PlayersForm
from games.lobby.web.pages import get_or_post, refused
from games.poker.engine.table.config import MOST_SEATS, TableConfig
from games.poker.forms.tables import PRESETS, TableForm, fields_for
from games.poker.services import tables as services

AGAINST_BOTS = [
    PlayerRow("", PERSON),
    *(PlayerRow("", bot) for bot in ("casual", "regular", "casual", "regular", "shark")),
]
WITH_FRIENDS = [PlayerRow("", PERSON), *[PlayerRow("", FRIEND)] * 5]


@get_or_post
@never_cache
def set_up(request: HttpRequest) -> HttpResponse:
    sent, rows = request.POST, PlayersForm(request.POST).rows(usual=FRIEND)
    visitor = visitor_of(request)
    starting = from_club(request, "poker", "table")
    last = services.public_view(starting.last_game).config if starting and starting.last_game else None
    preset = request.GET.get("preset", "" if last else "holdem")
    config = last if last and not preset else PRESETS.get(preset, PRESETS["holdem"]).config
    context = {
        "starting": starting,
        "known": starting.names if starting else [],
        "presets": PRESETS,
        "preset": "" if sent else preset,
        "rows": rows or (_club_rows(starting, last) if starting else with_own_name(WITH_FRIENDS, visitor)),
        "who": services.who_can_sit(),
        "most": MOST_SEATS,
        "rules": forms.echo(sent) if sent else fields_for(config),
        "tables": saved_games.list_saved(visitor, Filters(game="poker", kind="table"), per_page=10),
    }
    if request.method != "POST":
        return render(request, "poker/tables/setup.html", context)
    try:
        if "quick" in sent:
            rows = WITH_FRIENDS if sent["quick"] == "friends" else AGAINST_BOTS
        rows = with_own_name(rows, visitor)
        return redirect(
            "play",
            services.open_table(TableForm(sent).config(seats=len(rows)), rows, read_save_request(request)),
        )
    except InvalidInput as error:
        return refused(request, "poker/tables/setup.html", context, error)


def _club_rows(starting: Starting, last: TableConfig | None) -> list[PlayerRow]:
    """As many seats as last time. They are kept for nobody, since who comes changes from week to week."""
    seats = last.seats if last else len(WITH_FRIENDS)
    return [PlayerRow(starting.club.you.name, PERSON), *[PlayerRow("", FRIEND)] * (seats - 1)]
