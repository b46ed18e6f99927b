"""Setting up a tournament or a clock, and changing its structure."""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.kit.errors import InvalidInput
from games.lobby.accounts.names import default_name
from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.clubs.starting import Starting, from_club, read_save_request
from games.lobby.errors import Forbidden
from games.lobby.live.forms import JoinForm
from games.lobby.saved import services as saved_games
from games.lobby.saved.records import Filters, SaveRequest
from games.lobby.web import forms
from games.lobby.web.pages import get_or_post, refused
from games.poker.bots.roster import table_bots
from games.poker.engine.tournament.config import MOST_LEVELS
from games.poker.forms.structures import StructureForm, rows_for, structure_fields, write_payouts
from games.poker.forms.tournaments import SetupForm, setup_fields
from games.poker.live.tournament.views import ClockView
from games.poker.services import clocks, tournaments

USUAL = {"players": "12", "chips": "10,000", "buy_in": "10", "table_size": "9", "late_levels": "3"}


@get_or_post
@never_cache
def tournament(request: HttpRequest) -> HttpResponse:
    def open_it(form: SetupForm, save_request: SaveRequest) -> str:
        name = JoinForm(request.POST).value("name")
        return tournaments.open_tournament(
            form.config(), save_request, bots=form.all_bots(), starts_at=form.start(), hosts_name=name
        )

    usual = USUAL | {
        "hours": "1.5",
        "clock": "30",
        "bot": "regular",
        "variant": "holdem",
        "name": default_name(visitor_of(request)),
    }
    return _set_up(request, "tournament", usual, open_it)


@get_or_post
@never_cache
def clock(request: HttpRequest) -> HttpResponse:
    def open_it(form: SetupForm, save_request: SaveRequest) -> str:
        return clocks.open_clock(form.config(), form.all_names(), save_request)

    return _set_up(request, "clock", USUAL | {"hours": "3"}, open_it)


def _set_up(
    request: HttpRequest,
    kind: str,
    usual: Mapping[str, object],
    open_it: Callable[[SetupForm, SaveRequest], str],
) -> HttpResponse:
    template, visitor = f"poker/tournaments/set_up_{kind}.html", visitor_of(request)
    starting = from_club(request, "poker", kind)
    sent = request.POST if request.method == "POST" else _first_fields(request, usual, starting)
    form = SetupForm(sent)
    context: dict[str, Any] = {
        "starting": starting,
        "rules": forms.echo(sent),
        "rows": form.typed_rows(),
        "suggested_for": sent.get("suggested_for", ""),
        "most_levels": MOST_LEVELS,
        "bots": {bot: bot for bot in table_bots()},
        "earlier": saved_games.list_saved(visitor, Filters(game="poker", kind=kind), per_page=10),
    }
    try:
        if "open" in sent:
            return redirect("play", open_it(form, read_save_request(request)))
        context |= {"rows": form.rows(), "suggested_for": form.basis(), "usual_payouts": form.usual_payouts()}
    except InvalidInput as error:
        return refused(request, template, context, error)
    return render(request, template, context)


def _first_fields(request: HttpRequest, usual: Mapping[str, object], starting: Starting | None) -> QueryDict:
    """The usual ones, or those of an earlier tournament or clock: the club's last, or the one in `?like=`."""
    fields = QueryDict(mutable=True)
    if starting:
        usual = {**usual, "name": starting.club.you.name}
    if (like := request.GET.get("like", starting.last_game if starting else None)) is not None:
        earlier = tournaments.either(like, None)
        view = earlier.view.tournament
        usual = {
            **usual,
            **setup_fields(view.config),
            "players": max(len(view.players), 2),
            "title": earlier.title,
        }
        if isinstance(earlier.view, ClockView):
            fields["names"] = "\n".join(player.name for player in view.players)
        for row in rows_for(view.config.levels):
            fields.update(row._asdict())
    fields.update({name: str(value) for name, value in usual.items()})
    return fields


@get_or_post
@never_cache
def structure(request: HttpRequest, game_id: str) -> HttpResponse:
    template, live = "poker/tournaments/structure.html", tournaments.either(game_id, visitor_of(request))
    if not live.hosting:
        raise Forbidden("Only the host can change the structure.")
    view, form, is_sent = live.view.tournament, StructureForm(request.POST), request.method == "POST"
    context = {
        "live": live,
        "rules": forms.echo(request.POST) if is_sent else structure_fields(view.config),
        "rows": form.rows() if is_sent else rows_for(view.config.levels),
        "usual_payouts": "" if view.config.payouts else write_payouts(view.payouts),
        "most_levels": MOST_LEVELS,
    }
    if not is_sent:
        return render(request, template, context)
    try:
        tournaments.change_structure(game_id, get_or_create_visitor(request), form.changed(view.config))
    except InvalidInput as error:
        return refused(request, template, context, error)
    return redirect("play", game_id)
