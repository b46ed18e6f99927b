"""A simulation's results, so far or whole."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.highcard import forms, jobs, report, wording
from games.highcard.engine.simulation import game_seed
from games.highcard.views.setup import SECOND, game_address
from games.lobby import charts
from games.lobby.runs import services as runs
from games.lobby.runs.records import RunRecord
from games.lobby.views.pages import spreadsheet


def simulation(run: RunRecord) -> tuple[str, dict[str, Any]]:
    sides, seed = jobs.read(run.input, run.state), int(run.input["seed"])
    if not run.done:
        return "highcard/simulation.html", {}
    again = {"games": run.input["games"], **({"versus": "on"} if len(sides) > 1 else {})}
    for prefix, (setup, _) in zip(["", SECOND], sides, strict=False):
        again |= {prefix + name: value for name, value in forms.write_setup(setup).items()}
    return "highcard/simulation.html", {
        "games": sides[0][1].games,
        "seed": str(seed),
        "again": urlencode(again, doseq=True),
        "setups": [
            {
                "rules": wording.summary(setup),
                "median": charts.quantile(totals.lengths, 0.5),
                "endless": totals.kinds["cycle"] / totals.games,
                "longest": max(totals.lengths),
                "replay": game_address(setup, game_seed(seed, totals.longest_game)),
            }
            for setup, totals in sides
        ],
        "groups": [
            (heading, [(name, measures, _differ(measures)) for name, measures in rows.items()])
            for heading, rows in report.side_by_side(sides).items()
        ],
        "chart": charts.histogram({f"Setup {n}": totals.lengths for n, (_, totals) in enumerate(sides, 1)}),
    }


@require_safe
def totals(request: HttpRequest, run_id: str) -> HttpResponse:
    run = runs.read(run_id, "highcard")
    return spreadsheet("simulation", report.sheet(jobs.read(run.input, run.state)))


def _differ(measures: list[report.Measure | None]) -> bool:
    first, second = measures[0], measures[-1]
    return bool(first and second and first.interval and first.estimate.differs_from(second.estimate))
