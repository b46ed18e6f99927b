"""A tournament or a clock that has finished."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.lobby.saved.records import Record
from games.poker.services import tournaments as services
from games.poker.views.tournaments import parts


def show(request: HttpRequest, record: Record) -> HttpResponse:
    view = services.either(record.summary.id, None).view.tournament
    context = {
        "record": record,
        "view": view,
        "notes": services.notes_of(record)[::-1],
        **parts.standings(view, {}).context,
        **parts.structure(view).context,
    }
    return render(request, "poker/tournaments/results.html", context)
