"""A saved deal, at any step of its round log."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.lobby import forms
from games.lobby.records import Record
from games.poker.services import deals as services
from games.poker.views.table import Table

STEP_NAMES = {
    "hole_cards": "Hole cards",
    "flop": "Flop",
    "turn": "Turn",
    "river": "River",
    "showdown": "Showdown",
}


def show(request: HttpRequest, record: Record) -> HttpResponse:
    step = forms.number(request.GET, "step", "The step")
    step = len(record.log) if step is None else step
    deal, showdown = services.replay(record, step)
    final = record.log[step - 1].kind == "showdown"
    context = {
        "record": record,
        "step": step,
        "steps": [(STEP_NAMES[event.kind], event) for event in record.log],
        "table": Table.of(showdown, final=final) if showdown else Table.before_the_flop(deal),
    }
    return render(request, "poker/saved.html", context)
