"""Each kind of saved game."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.lobby import forms
from games.lobby.records import Record
from games.poker.services import deals as services
from games.poker.views import replay
from games.poker.views.live import ledger
from games.poker.views.pots import layers
from games.poker.views.table import Table

STEP_NAMES = {
    "hole_cards": "Hole cards",
    "flop": "Flop",
    "turn": "Turn",
    "river": "River",
    "showdown": "Showdown",
}


def show(request: HttpRequest, record: Record) -> HttpResponse:
    return {"hand": replay.show, "table": _table, "pots": _pots}.get(record.summary.kind, _deal)(
        request, record
    )


def _pots(request: HttpRequest, record: Record) -> HttpResponse:
    return render(request, "poker/saved_pots.html", {"record": record, **layers(record.setup, record.log)})


def _table(request: HttpRequest, record: Record) -> HttpResponse:
    page = Paginator(record.log[-2::-1], 100).get_page(forms.page(request.GET))
    context = {
        "record": record,
        "events": page,
        "page": {"number": page.number, "pages": page.paginator.num_pages},
    }
    return render(request, "poker/closed_table.html", context | ledger(record.log[-1].data["players"]))


def _deal(request: HttpRequest, record: Record) -> HttpResponse:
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
