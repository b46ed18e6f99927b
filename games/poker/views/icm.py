"""Prize deals."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from games.kit.errors import InvalidInput
from games.lobby.web.pages import refused, shareable
from games.lobby.web.questions import form_tool
from games.poker.engine.tournament.config import MOST_PLAYERS
from games.poker.forms.icm import IcmForm
from games.poker.live.tournament.views import LobbyView
from games.poker.services import icm, tournaments

EXAMPLE = QueryDict("name=Ann&stack=52,000&name=Bo&stack=27,000&name=Cy&stack=11,000&prizes=90, 54, 36")


@form_tool(saving=())
def prize_deal(request: HttpRequest) -> HttpResponse:
    template, form = "poker/tournaments/icm.html", IcmForm(request.GET if "stack" in request.GET else EXAMPLE)
    context: dict[str, object] = {"most": MOST_PLAYERS}
    if "tournament" in request.GET:
        live = tournaments.either(IcmForm(request.GET).value("tournament"), None)
        view, is_online = live.view.tournament, isinstance(live.view, LobbyView)
        if view.players_left < 2:
            raise InvalidInput("A deal needs two players who are still in the tournament.")
        form = IcmForm.from_tournament(view, knows_stacks=is_online)
        context["chips_to_count"] = 0 if is_online else view.entries * view.config.chips
    context |= {"rows": form.rows_to_show(), "prizes": form.value("prizes")}
    if context.get("chips_to_count"):
        return render(request, template, context)
    try:
        context["deal"] = icm.work_out_deal(form.rows(), form.typed_prizes())
    except InvalidInput as error:
        return refused(request, template, context, error)
    return shareable(request, template, context, **(form.checked() | {"tournament": None}))
