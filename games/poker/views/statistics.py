"""How you and your opponents play."""

from collections.abc import Callable
from typing import Any

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput, require_between
from games.lobby import charts, forms
from games.lobby.views.pages import refused
from games.lobby.visitors import visitor_of
from games.poker.equity.combos import NAMES
from games.poker.histories.money import unit_name
from games.poker.histories.search import Search
from games.poker.histories.statistics import MEASURES
from games.poker.services import study
from games.poker.views import search

Context = dict[str, Any]


@require_safe
@never_cache
def statistics(request: HttpRequest) -> HttpResponse:
    def work_out(visitor: int, wanted: Search) -> Context:
        name, report = wanted.player, study.report(visitor, wanted)
        series = {"Won": report.winnings, "All-in adjusted": report.adjusted}
        chart = charts.lines(series, whole=bool(np.abs(report.winnings).max() >= 5))
        cells = [(hand, *cell) for hand, cell in zip(NAMES, report.cells, strict=True)]
        return {
            "name": name,
            "report": report,
            "chart": chart,
            "cells": cells,
            "adjusted": round(100 * report.adjusted[-1]),
        }

    return _page(request, "poker/statistics.html", work_out)


@require_safe
@never_cache
def opponents(request: HttpRequest) -> HttpResponse:
    def work_out(visitor: int, wanted: Search) -> Context:
        page = require_between(forms.page(request.GET), 1, 10**9, field="page", what="The page")
        return {"page": study.opponents(visitor, wanted, page)}

    return _page(request, "poker/opponents.html", work_out)


def _page(request: HttpRequest, template: str, work_out: Callable[[int, Search], Context]) -> HttpResponse:
    visitor = visitor_of(request)
    played = study.stakes(visitor)
    context = search.form(request, played) | {"measures": MEASURES}
    try:
        wanted = search.read(request, played, one_unit=True)
        if visitor and played:
            units = [(unit, unit_name(unit), hands) for unit, hands in study.units(played).items()]
            context |= {"unit": wanted.unit, "unit_name": unit_name(wanted.unit), "units": units}
            context |= work_out(visitor, wanted)
    except InvalidInput as error:
        return refused(request, template, context, error)
    return render(request, template, context)
