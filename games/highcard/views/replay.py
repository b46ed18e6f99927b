"""A finished game at any round, drawn from its log alone."""

from typing import Any, NamedTuple

from django.core.paginator import Paginator

from games.highcard import wording
from games.highcard.forms.pages import ReplayForm
from games.highcard.log import hands_after
from games.highcard.records import Deal, GameLog, Round
from games.highcard.views import scene
from games.lobby.web import charts

ROUNDS_PER_PAGE = 50
PACES = {"slow": 1200, "fast": 300}
"""Milliseconds a round, in autoplay."""


class FinalScore(NamedTuple):
    score: int
    won: bool
    name: str
    strategy: str


def context(log: GameLog, form: ReplayForm) -> dict[str, Any]:
    """What `highcard/replay.html` draws."""
    names, end, rules = log.names, log.end, log.setup.rules
    step = form.step(last=len(log.rounds))
    page_of_step = max(step - 1, 0) // ROUNDS_PER_PAGE + 1 if "step" in form.data else 1
    page = Paginator(log.rounds, ROUNDS_PER_PAGE).get_page(form.value("page") or page_of_step)
    shown: Deal | Round = log.rounds[step - 1] if step else log.deal
    cycle_start = end.rounds - end.period if end.period else None
    return {
        "names": names,
        "rules": wording.summary(log.setup),
        "end": end,
        "verdict": wording.verdict(names, end),
        "standings": _final_scores(log),
        "cycle_start": cycle_start,
        "step": step,
        "scene": scene.after(shown, names, rules),
        "hands": hands_after(log, step),
        "pace": PACES.get(form.value("auto")) if step < len(log.rounds) else None,
        "rows": scene.log_rows(names, page),
        "page": {"number": page.number, "pages": page.paginator.num_pages},
        "counted": "Cards in hand" if rules.winnings == "hand" else "Cards won",
        "chart": charts.lines(
            _cards_over_time(log), marks=[] if cycle_start is None else [cycle_start, end.rounds]
        ),
    }


def _final_scores(log: GameLog) -> list[FinalScore]:
    """Each player's score, the highest first."""
    rows = [
        FinalScore(
            score=score, won=seat == log.end.winner, name=log.names[seat], strategy=log.setup.strategies[seat]
        )
        for seat, score in enumerate(log.end.scores)
    ]
    return sorted(rows, key=lambda row: -row.score)


def _cards_over_time(log: GameLog) -> dict[str, list[int]]:
    """By name, the size of the hand or pile that winnings go to, at the deal and after each round."""
    counts = [log.deal.counts, *(played.counts for played in log.rounds)]
    to_hand = log.setup.rules.winnings == "hand"
    sizes = [each.hands if to_hand else each.piles for each in counts]
    return {name: [each[seat] for each in sizes] for seat, name in enumerate(log.names)}
