"""How you and your opponents play."""

from collections.abc import Callable
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import visitor_of
from games.lobby.web import charts
from games.lobby.web.pages import refused
from games.poker.analysis.search import Search
from games.poker.analysis.statistics import MEASURES
from games.poker.equity.combos import NAMES
from games.poker.forms.statistics import OpponentsForm
from games.poker.histories.money import unit_name
from games.poker.services import statistics as services
from games.poker.views import search

Context = dict[str, Any]

LEAST_FOR_WHOLE_TICKS = 5
"""Winnings that never reach this are charted with decimals."""


@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    return _page(request, "poker/statistics/statistics.html", _report_context)


@require_safe
@never_cache
def opponents(request: HttpRequest) -> HttpResponse:
    return _page(request, "poker/statistics/opponents.html", _opponents_context)


def _page(
    request: HttpRequest, template: str, own_context: Callable[[HttpRequest, int, Search], Context]
) -> HttpResponse:
    """A page with the filter and a tab for each unit. `own_context` gives the rest, if there are hands."""
    visitor = visitor_of(request)
    form = search.form_of(request)
    context = search.context(request, form) | {"measures": MEASURES}
    try:
        wanted = search.read(request, form, one_unit=True)
        if visitor and form.played:
            units = [(unit, unit_name(unit), hands) for unit, hands in form.units.items()]
            context |= {"unit": wanted.unit, "unit_name": unit_name(wanted.unit), "units": units}
            context |= own_context(request, visitor, wanted)
    except InvalidInput as error:
        return refused(request, template, context, error)
    return render(request, template, context)


def _report_context(request: HttpRequest, visitor: int, wanted: Search) -> Context:
    report = services.report(visitor, wanted)
    series = {"Won": report.winnings, "All-in adjusted": report.adjusted}
    return {
        "name": wanted.player,
        "report": report,
        "chart": charts.lines(series, whole=bool(np.abs(report.winnings).max() >= LEAST_FOR_WHOLE_TICKS)),
        "cells": [(hand, *cell) for hand, cell in zip(NAMES, report.cells, strict=True)],
        "adjusted": round(100 * report.adjusted[-1]),
    }


def _opponents_context(request: HttpRequest, visitor: int, wanted: Search) -> Context:
    return {"page": services.opponents(visitor, wanted, OpponentsForm(request.GET).number())}
