"""The shark's charts, and a drill on them. The drill keeps its score in its address."""

from itertools import pairwise
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.poker.bots.shark.preflop.charts import DEPTHS
from games.poker.bots.shark.preflop.spots import ChartSpot
from games.poker.equity.combos import COMBOS, HANDS, NAMES
from games.poker.forms.charts import AnswerForm, ScoreForm, SpotForm
from games.poker.services import charts as services

TABLE_SIZES = {"9": "Nine players", "6": "Six players", "2": "Heads-up"}
ANTES = {"no": "No ante", "yes": "Big-blind ante"}
STACK_DEPTHS = {str(depth): f"{depth} big blinds" for depth in DEPTHS}
LEAST_REACH = 0.005
"""A hand that gets to a spot no more often than this is left blank."""


class EarlierAction(NamedTuple):
    position: str
    label: str
    line: str
    """The line of play up to it."""


class Choice(NamedTuple):
    letter: str
    label: str
    share: float
    """Of all the hands that get here."""
    goes_on: bool


class ActionChance(NamedTuple):
    letter: str
    label: str
    chance: float


class GridCell(NamedTuple):
    hand: str
    mix: list[ActionChance]
    """Empty for a hand that does not get here."""


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    return render(request, "poker/charts/charts.html", spot_context(SpotForm(request.GET).spot()))


@require_safe
def drill(request: HttpRequest) -> HttpResponse:
    """Grade the answer that was sent, or else ask a new question."""
    score, spot_form = ScoreForm(request.GET), SpotForm(request.GET)
    right, asked = score.value("right"), score.value("asked")
    grade, marked_hand = None, ""
    if "answer" in request.GET:
        form = AnswerForm(request.GET)
        question = services.DrillQuestion(spot_form.spot(), form.checked_combo())
        grade = services.grade(question, form.value("answer"))
        marked_hand = NAMES[HANDS[question.combo]]
    else:
        question = services.new_question(spot_form.table())
    if grade:
        asked += 1
        if grade.is_right:
            right += 1
    context = {
        **spot_context(question.spot),
        "combo": question.combo,
        "cards": COMBOS[question.combo],
        "grade": grade,
        "marked_hand": marked_hand,
        "right": right,
        "asked": asked,
    }
    return render(request, "poker/charts/drill.html", context)


def spot_context(spot: ChartSpot) -> dict[str, object]:
    strategy = services.strategy_at(spot)
    choices = [
        Choice(
            letter=option.letter, label=option.label, share=strategy.share_of(option), goes_on=option.goes_on
        )
        for option in strategy.options
    ]
    table = spot.table
    chosen = {"players": str(table.players), "depth": str(table.depth), "ante": "yes" if table.ante else "no"}
    return {
        "spot": spot,
        "sizes": TABLE_SIZES,
        "depths": STACK_DEPTHS,
        "antes": ANTES,
        "chosen": chosen,
        "same_table": urlencode(chosen),
        "position": spot.position(spot.nodes[-1]),
        "earlier_actions": _earlier_actions(spot),
        "choices": choices,
        "cells": _grid(strategy),
    }


def _earlier_actions(spot: ChartSpot) -> list[EarlierAction]:
    return [
        EarlierAction(position=spot.position(node), label=spot.label(child), line=spot.line[:number])
        for number, (node, child) in enumerate(pairwise(spot.nodes))
    ]


def _grid(strategy: services.Strategy) -> list[GridCell]:
    cells = []
    for hand, name in enumerate(NAMES):
        mix = []
        if strategy.reach[hand] > LEAST_REACH:
            mix = [ActionChance(each.letter, each.label, each.chances[hand]) for each in strategy.options]
        cells.append(GridCell(name, mix))
    return cells
