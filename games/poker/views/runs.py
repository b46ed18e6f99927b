"""The page for each kind of background run."""

from typing import Any

from games.lobby.runs.records import RunRecord
from games.poker.views.equity_results import refined


def equity(run: RunRecord) -> tuple[str, dict[str, Any]]:
    return "poker/equity_run.html", refined(run)
