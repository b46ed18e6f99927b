"""How you and your opponents play."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any, NamedTuple
from urllib.parse import quote

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import dateformat
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import visitor_of
from games.lobby.web import charts
from games.lobby.web.forms import PageNumberForm
from games.lobby.web.pages import refused
from games.poker.analysis.measures import HEADLINES, MEASURES
from games.poker.analysis.search import Search
from games.poker.analysis.statistics import Line, win_rate_in_words
from games.poker.equity.combos import NAMES
from games.poker.forms.hands import SearchForm
from games.poker.forms.statistics import OpponentsForm
from games.poker.histories.money import write_money
from games.poker.services import notes
from games.poker.services import statistics as services
from games.poker.views import search

Context = dict[str, Any]

LEAST_FOR_WHOLE_TICKS = 5
"""Winnings that never reach this are charted with decimals."""


class Row(NamedTuple):
    """Of a table of statistics."""

    label: str
    address: str
    line: Line
    note: str = ""


@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    return _page(request, "poker/statistics/statistics.html", _report_context, anybody=False)


@require_safe
@never_cache
def opponents(request: HttpRequest) -> HttpResponse:
    return _page(request, "poker/statistics/opponents.html", _opponents_context, anybody=True)


def _page(
    request: HttpRequest,
    template: str,
    own_context: Callable[[HttpRequest, int, SearchForm, Search], Context],
    *,
    anybody: bool,
) -> HttpResponse:
    """A page with the filter and a tab for each unit. `own_context` gives the rest, if there are hands."""
    visitor = visitor_of(request)
    form = search.form_of(request)
    context = search.context(request, form) | {"measures": MEASURES}
    try:
        wanted = search.read(request, form)
        if visitor and form.played:
            wanted, counts = search.in_one_unit(visitor, form, wanted, anybody=anybody)
            context |= search.unit_tabs(wanted, counts)
            context |= own_context(request, visitor, form, wanted)
    except InvalidInput as error:
        return refused(request, template, context, error)
    return render(request, template, context)


def _report_context(request: HttpRequest, visitor: int, form: SearchForm, wanted: Search) -> Context:
    page = PageNumberForm(request.GET).number()
    report, sessions = services.report(visitor, wanted, form.big_blinds(wanted.unit), page)
    is_large = max(np.abs(each).max() for each in report.series.values()) >= LEAST_FOR_WHOLE_TICKS
    hands, narrowed = (
        partial(_address, page, form, wanted.unit) for page in ("poker:hands", "poker:statistics")
    )
    actions_so_far = f"{quote(form.value('action'))}," if wanted.flags else ""
    return {
        "name": wanted.player,
        "note": notes.on_players(visitor, [wanted.player]).get(wanted.player),
        "report": report,
        "verdict": win_rate_in_words(report.overall.won, wanted.player) if wanted.is_fair_sample else "",
        "chart": charts.lines(report.series, whole=bool(is_large)),
        "cells": [(hand, *cell) for hand, cell in zip(NAMES, report.cells, strict=True)],
        "these_hands": hands(),
        "hands_by_action": f"{hands(action='')}&action={actions_so_far}",
        "their_leaks": _address("poker:leaks", form, wanted.unit),
        "hands_by_cards": "" if wanted.player else hands(cards=""),
        "headlines": HEADLINES,
        "by_position": [
            Row(each.label, "" if wanted.player else narrowed(position=each.slug), line)
            for each, line in report.by_position.items()
        ],
        "by_stakes": [
            Row(
                f"{write_money(blind, wanted.unit)} big blind",
                narrowed(stakes=f"{wanted.unit} {blind}"),
                line,
            )
            for blind, line in report.by_stakes.items()
        ],
        "by_session": [
            Row(_session_name(first, last), narrowed(session=f"{first.isoformat()}/{last.isoformat()}"), line)
            for first, last, line in sessions.sessions
        ],
        "page": sessions,
    }


def _session_name(first: datetime, last: datetime) -> str:
    start = dateformat.format(first, "j M Y, H:i")
    return start if first == last else f"{start} to {last:%H:%M}"


def _opponents_context(request: HttpRequest, visitor: int, form: SearchForm, wanted: Search) -> Context:
    page = services.opponents(visitor, wanted, OpponentsForm(request.GET).number())
    noted = notes.on_players(visitor, [name for name, _ in page.lines])
    rows = [
        Row(name, _address("poker:statistics", form, wanted.unit, player=name), line, noted.get(name, ""))
        for name, line in page.lines
    ]
    return {"page": page, "rows": rows}


def _address(page: str, form: SearchForm, unit: str, **changes: str) -> str:
    return f"{reverse(page)}?{search.query_in_unit(form, unit, **changes)}"
