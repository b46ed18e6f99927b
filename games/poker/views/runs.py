"""The page for each kind of background run."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from games.lobby.runs.records import RunRecord
from games.poker.services import imports
from games.poker.views.equity.results import run_context


def equity(run: RunRecord) -> tuple[str, dict[str, Any]]:
    return "poker/equity/run.html", run_context(run)


def hands(run: RunRecord) -> HttpResponse:
    import_id = imports.read_run(run.input).import_id
    if imports.exists(import_id):
        return redirect("poker:import", import_id)
    return redirect("poker:imports")


def solve(run: RunRecord) -> HttpResponse:
    return redirect("poker:solution", run.id)


def update(run: RunRecord) -> HttpResponse:
    return redirect("poker:statistics")


def review(run: RunRecord) -> HttpResponse:
    return redirect("poker:review", run.id)
