"""The page for each kind of background run."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from games.lobby.runs.records import RunRecord
from games.poker.services import imports
from games.poker.views.equity_results import refined


def equity(run: RunRecord) -> tuple[str, dict[str, Any]]:
    return "poker/equity_run.html", refined(run)


def hands(run: RunRecord) -> HttpResponse:
    if imports.exists(run.input["import"]):
        return redirect("poker:import", run.input["import"])
    return redirect("poker:imports")
