"""The shark's charts, and a drill on them. The drill keeps its score in its address."""

from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kit.chance import secure_source
from games.kit.errors import require_between, require_choice
from games.lobby import forms
from games.poker.bots.shark import charts
from games.poker.bots.shark.spots import LETTERS, ChartSpot, draw_question
from games.poker.equity.combos import COMBOS, HANDS, NAMES, SIZES

SOUND = 0.2
"""An answer counts if the shark gives it this often."""


@require_safe
def browse(request: HttpRequest) -> HttpResponse:
    spot = ChartSpot.find(*_table(request.GET), request.GET.get("line", ""))
    return render(request, "poker/charts.html", _shown(spot))


@require_safe
def drill(request: HttpRequest) -> HttpResponse:
    sent = request.GET
    right, asked = (forms.number(sent, name, "The score") or 0 for name in ("right", "asked"))
    found: dict[str, Any] = {}
    if "answer" in sent:
        spot = ChartSpot.find(*_table(sent), sent.get("line", ""))
        combo = require_between(
            forms.required(sent, "combo", "The hand"), 0, len(COMBOS) - 1, field="combo", what="The hand"
        )
        chances = {LETTERS[kind]: each[HANDS[combo]] for kind, each in spot.mix().items()}
        answer = require_choice(sent["answer"], chances, field="answer")
        found = {
            "answer": answer,
            "chances": chances,
            "sound": chances[answer] >= SOUND,
            "marked": NAMES[HANDS[combo]],
        }
        right, asked = right + int(found["sound"]), asked + 1
    else:
        spot, combo = draw_question(*_table(sent), secure_source)
    context = {"combo": combo, "cards": COMBOS[combo], "right": right, "asked": asked}
    return render(request, "poker/drill.html", _shown(spot) | context | found)


def _table(sent: QueryDict) -> tuple[str, str]:
    return sent.get("players", "6"), sent.get("depth", "100")


def _shown(spot: ChartSpot) -> dict[str, Any]:
    chart, mix, reach = spot.chart, spot.mix(), spot.reach()
    weights = reach * SIZES
    choices = [
        {
            "letter": LETTERS[kind],
            "label": spot.label(child),
            "share": mix[kind] @ weights / max(weights.sum(), 1e-9),
            "goes_on": chart.actors[child] >= 0,
        }
        for kind, child in chart.children(spot.nodes[-1]).items()
    ]
    return {
        "spot": spot,
        "table": {"players": str(spot.players), "depth": str(spot.depth)},
        "sizes": {"6": "Six players", "2": "Heads-up"},
        "depths": {str(depth): f"{depth} big blinds" for depth in charts.DEPTHS},
        "position": spot.position(spot.nodes[-1]),
        "before": [
            (spot.position(node), spot.label(child), spot.line[:at])
            for at, (node, child) in enumerate(zip(spot.nodes, spot.nodes[1:], strict=False))
        ],
        "choices": choices,
        "cells": [
            (
                name,
                reach[hand] > 0.005
                and [
                    (c["letter"], c["label"], each[hand])
                    for c, each in zip(choices, mix.values(), strict=True)
                ],
            )
            for hand, name in enumerate(NAMES)
        ],
    }
