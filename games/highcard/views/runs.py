"""A simulation's results, so far or whole."""

from dataclasses import dataclass
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from games.highcard import report, services, wording
from games.highcard.engine.simulation import game_seed
from games.highcard.forms.setups import SECOND, fields_for
from games.highcard.records import Side, Simulation
from games.highcard.views.setup import game_address
from games.lobby.parts import Page
from games.lobby.runs import services as runs
from games.lobby.runs.records import RunRecord
from games.lobby.web import charts
from games.lobby.web.pages import LONGEST_LINK, spreadsheet


@dataclass(frozen=True)
class Overview:
    """The headline figures of one setup."""

    rules: list[str]
    median: int
    endless: float
    """The share of games that are cycles."""
    longest: int
    longest_seed: str
    replay: str | None
    """The longest game's address."""


def simulation(record: RunRecord) -> Page:
    run = services.read_simulation(record)
    repeating = {"seed": str(run.seed), "again": _if_short(_form_address(run))}
    if not record.done:
        return "highcard/simulation.html", repeating
    lengths = {f"Setup {number}": side.totals.lengths for number, side in enumerate(run.sides, 1)}
    return "highcard/simulation.html", {
        "games": run.played,
        **repeating,
        "setups": [_overview(side, run.seed) for side in run.sides],
        "groups": [
            (heading, [(name, measures, _differ(measures)) for name, measures in rows.items()])
            for heading, rows in report.side_by_side(run.sides).items()
        ],
        "chart": charts.histogram(lengths),
    }


@require_safe
def totals(request: HttpRequest, run_id: str) -> HttpResponse:
    run = services.read_simulation(runs.read(run_id, "highcard"))
    return spreadsheet("simulation", report.sheet(run.sides))


def _overview(side: Side, seed: int) -> Overview:
    longest_seed = game_seed(seed, side.totals.longest_game)
    return Overview(
        rules=wording.summary(side.setup),
        median=charts.quantile(side.totals.lengths, 0.5),
        endless=side.totals.kinds["cycle"] / side.totals.games,
        longest=max(side.totals.lengths),
        longest_seed=str(longest_seed),
        replay=_if_short(game_address(side.setup, longest_seed)),
    )


def _form_address(run: Simulation) -> str:
    """The address of the form, filled in as it was for this run."""
    query: dict[str, object] = {"games": run.games, "seed": run.seed}
    if len(run.sides) > 1:
        query["versus"] = "on"
    for prefix, side in zip(["", SECOND], run.sides, strict=False):
        query |= {prefix + name: value for name, value in fields_for(side.setup).items()}
    return f"{reverse('highcard:simulate')}?{urlencode(query, doseq=True)}"


def _if_short(address: str) -> str | None:
    """The address, or None if a proxy would refuse it."""
    return address if len(address) <= LONGEST_LINK else None


def _differ(measures: list[report.Measure | None]) -> bool:
    """Whether the two setups are further apart than chance would explain."""
    first, second = measures[0], measures[-1]
    return bool(first and second and first.interval and first.estimate.differs_from(second.estimate))
