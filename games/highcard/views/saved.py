from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.highcard.engine.setup import Setup
from games.highcard.views import story
from games.lobby.records import Record


def show(request: HttpRequest, record: Record) -> HttpResponse:
    told = story.tell(record.names, Setup.restore(record.setup), record.log, request.GET)
    context = {"record": record, "strategies_shown": record.summary.kind == "auto"}
    return render(request, "highcard/saved.html", context | told)
