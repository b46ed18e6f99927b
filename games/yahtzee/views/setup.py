"""The forms that start a game or a scorepad."""

from collections.abc import Mapping, Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.kit.errors import InvalidInput
from games.lobby import forms
from games.lobby import services as lobby
from games.lobby.forms import PlayerRow
from games.lobby.live.records import PEOPLE, PERSON
from games.lobby.views.pages import refused, tool
from games.lobby.visitors import form_saver, visitor_of
from games.yahtzee import services, wording
from games.yahtzee.dealer import GAME, SCOREPAD
from games.yahtzee.engine.game import MOST_PLAYERS


@tool
def play(request: HttpRequest) -> HttpResponse:
    return _set_up(
        request, GAME, PEOPLE | wording.BOTS, [PlayerRow("You", PERSON), PlayerRow("Robo", "easy")]
    )


@tool
def scorepad(request: HttpRequest) -> HttpResponse:
    return _set_up(request, SCOREPAD, PEOPLE, [PlayerRow("", PERSON)] * 2)


def _set_up(
    request: HttpRequest, kind: str, who: Mapping[str, str], usual: Sequence[PlayerRow]
) -> HttpResponse:
    rows, joker = forms.player_rows(request.POST, usual=PERSON), request.POST.get("joker", "forced")
    context = {
        "scorepad": kind == SCOREPAD,
        "rows": rows or usual,
        "who": who,
        "most": MOST_PLAYERS,
        "jokers": wording.JOKERS,
        "joker": joker,
        "scores": lobby.scores_by_name(visitor_of(request), "yahtzee"),
    }
    if request.method != "POST":
        return render(request, "yahtzee/setup.html", context)
    try:
        return redirect("play", services.start(rows, joker, form_saver(request), kind=kind))
    except InvalidInput as error:
        return refused(request, "yahtzee/setup.html", context, error)
