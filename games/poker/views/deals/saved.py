"""A saved deal, hunt or showdown, which can be stepped through a round at a time."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.lobby.saved.records import Record
from games.lobby.web.forms import StepForm
from games.poker.services import deals as services
from games.poker.tool_records import LoggedRound, Round
from games.poker.views.deals.layout import DealLayout

ROUND_NAMES = {
    Round.HOLE_CARDS: "Hole cards",
    Round.FLOP: "Flop",
    Round.TURN: "Turn",
    Round.RIVER: "River",
    Round.SHOWDOWN: "Showdown",
}


class Step(NamedTuple):
    name: str
    logged: LoggedRound


def show(request: HttpRequest, record: Record) -> HttpResponse:
    saved = services.read_saved(record)
    step = StepForm(request.GET).step(first=1, last=len(saved.rounds))
    played = saved.rounds[:step]
    if showdown := services.judge_after(saved.deal, played):
        table = DealLayout.of(showdown)
    else:
        table = DealLayout.before_the_flop(saved.deal)
    steps = [Step(ROUND_NAMES[logged.round], logged) for logged in saved.rounds]
    context = {"record": record, "step": step, "steps": steps, "steps_played": steps[:step], "table": table}
    return render(request, "poker/deals/saved.html", context)
