"""A stored solution: its progress while it is solved, and then its tree."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby.runs import services as runs
from games.lobby.runs.views import run_context
from games.lobby.web import charts
from games.lobby.web.pages import in_place
from games.poker.forms.solver import SpotForm
from games.poker.services.solver import solutions
from games.poker.services.solver.solutions import Solve
from games.poker.views.solver import practice, walk
from games.poker.views.solver.shown import Shown


@require_safe
@never_cache
def solution(request: HttpRequest, run_id: str) -> HttpResponse:
    solve = solutions.read(run_id)
    context = run_context(request, solve.run) | {
        "solve": solve,
        "ahead": runs.count_ahead(solve.run),
        "chart": charts.falling(solve.state.curve, solve.question.target) if solve.state.curve else None,
        "form": SpotForm.asking(solve.question),
    }
    if shown := _shown(solve):
        if walk.wants_download(request):
            return walk.download(request, shown)
        context |= walk.context(request, shown)
    response = render(request, "poker/solver/solution.html", context)
    return response if "HX-Boosted" in request.headers else in_place(request, response)


@require_safe
@never_cache
def play(request: HttpRequest, run_id: str) -> HttpResponse:
    shown = _shown(solutions.read(run_id))
    return practice.page(request, shown) if shown else redirect("poker:solution", run_id)


def _shown(solve: Solve) -> Shown | None:
    """None until the answer will change no more."""
    if solve.run.running or not solve.state.answer:
        return None
    walk_url, play_url = (
        reverse(name, args=[solve.run.id]) for name in ("poker:solution", "poker:solution-play")
    )
    return Shown(solve.question, solve.state.answer, walk_url, play_url)
