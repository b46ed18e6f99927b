"""A finished game at any round, drawn from its log alone."""

from collections.abc import Sequence
from typing import Any

from django.core.paginator import Paginator
from django.http import QueryDict

from games.highcard import services, wording
from games.highcard.engine.setup import Setup
from games.highcard.views import scene
from games.kit.errors import require_between
from games.lobby import charts, forms
from games.lobby.records import Event

ROUNDS_PER_PAGE = 50
PACES = {"slow": 1200, "fast": 300}
"""Milliseconds a round, in autoplay."""


def tell(names: Sequence[str], setup: Setup, log: Sequence[Event], asked: QueryDict) -> dict[str, Any]:
    *moments, end = (event.data for event in log)
    deal, *rounds = moments
    step = forms.number(asked, "step", "The round")
    step = require_between(
        len(rounds) if step is None else step, 0, len(rounds), field="step", what="The round"
    )
    here = max(step - 1, 0) // ROUNDS_PER_PAGE + 1 if "step" in asked else 1
    page = Paginator(rounds, ROUNDS_PER_PAGE).get_page(forms.number(asked, "page", "The page") or here)
    counted = "hands" if setup.rules.winnings == "hand" else "piles"
    cycle_start = end["rounds"] - end["period"] if end["period"] else None

    def hands(after: int) -> list[tuple[str, Sequence[int]]]:
        return list(zip(names, services.hands_after(names, setup, deal, rounds[:after]), strict=False))

    return {
        "names": names,
        "rules": wording.summary(setup),
        "end": end,
        "verdict": wording.verdict(names, end),
        "standings": _standings(names, setup, end["scores"], end["winner"]),
        "cycle_start": cycle_start,
        "step": step,
        "told": moments[step],
        "seats": scene.seats(names, setup, moments[step]),
        "caption": scene.caption(names, moments[step]),
        "hands": hands(step),
        "pace": PACES.get(asked.get("auto", "")) if step < len(rounds) else None,
        "rows": scene.rows(names, list(page)),
        "page": {"number": page.number, "pages": page.paginator.num_pages},
        "counted": "Cards in hand" if counted == "hands" else "Cards won",
        "chart": charts.lines(
            {name: [told[counted][seat] for told in moments] for seat, name in enumerate(names)},
            marks=[] if cycle_start is None else [cycle_start, end["rounds"]],
        ),
    }


def _standings(names: Sequence[str], setup: Setup, scores: Sequence[int], winner: int | None) -> list[Any]:
    rows = [(score, seat == winner, names[seat], setup.strategies[seat]) for seat, score in enumerate(scores)]
    return sorted(rows, key=lambda row: -row[0])
