"""The solver's review of a visitor's largest pots."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby.accounts.visitors import visitor_of
from games.lobby.runs.views import run_context
from games.lobby.web.pages import in_place
from games.poker.services.solver import reviews
from games.poker.views.solver.shown import action_label


@require_safe
@never_cache
def review(request: HttpRequest, run_id: str) -> HttpResponse:
    found = reviews.read(run_id, visitor_of(request))
    rows = [
        (
            kept,
            each,
            *(action_label(name, each.all_in, kept.hand.decimals) for name in (each.action, each.best)),
        )
        for kept, each in found.costliest
    ]
    context = run_context(request, found.run) | {"review": found, "rows": rows, "query": found.query}
    return in_place(request, render(request, "poker/leaks/review.html", context))
