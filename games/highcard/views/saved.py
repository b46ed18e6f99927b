from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.highcard import services
from games.highcard.engine.setup import Setup
from games.highcard.views import story
from games.lobby.gate import costly
from games.lobby.records import Record


def show(request: HttpRequest, record: Record) -> HttpResponse:
    with costly(when=len(record.log) > services.LONG_GAME):
        told = story.tell(record.names, Setup.restore(record.setup), record.log, request.GET)
    context = {"record": record, "strategies_shown": record.summary.kind == "auto"}
    return render(request, "highcard/saved.html", context | told)
