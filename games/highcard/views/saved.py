"""A saved game's replay."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.highcard import services
from games.highcard.forms.pages import ReplayForm
from games.highcard.records import AMONG_BOTS
from games.highcard.views import replay
from games.lobby.saved.records import Record
from games.lobby.throttling.gate import costly


def show(request: HttpRequest, record: Record) -> HttpResponse:
    with costly(when=len(record.log) > services.LONG_GAME):
        context = replay.context(services.read_log(record), ReplayForm(request.GET))
    context |= {
        "record": record,
        "strategies_shown": record.summary.kind == AMONG_BOTS,
        "seed": services.read_seed(record),
    }
    return render(request, "highcard/saved.html", context)
