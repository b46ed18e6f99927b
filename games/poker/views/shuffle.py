"""The fairness page, with its heat maps."""

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kit.cards import DECK, RANK_LETTERS
from games.kit.errors import InvalidInput
from games.kit.fairness import DEGREES_OF_FREEDOM, SIGNIFICANCE, SIZE, Fairness
from games.lobby import forms
from games.lobby.views.pages import refused
from games.poker.services import deals as services

DEFAULT_SHUFFLES = 100_000
SHADE_EDGES = [-8, -4, -2, -0.7, 0.7, 2, 4, 8]
"""In standard deviations. A fair shuffle's 2,704 squares almost all lie within 4."""


@require_safe
def fairness(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {"typed": request.GET.get("shuffles", f"{DEFAULT_SHUFFLES:,}")}
    try:
        shuffles = forms.number(request.GET, "shuffles", "The number of shuffles")
        real, biased = services.compare_shuffles(DEFAULT_SHUFFLES if shuffles is None else shuffles)
    except InvalidInput as error:
        return refused(request, "poker/shuffle.html", context, error)
    context |= {
        "real": _report(real),
        "biased": _report(biased),
        "degrees": DEGREES_OF_FREEDOM,
        "false_alarms": round(1 / SIGNIFICANCE),
        "ranks": [(4 * at + 2, letter.replace("T", "10")) for at, letter in enumerate(RANK_LETTERS.values())],
    }
    return render(request, "poker/shuffle.html", context)


def _report(measured: Fairness) -> dict[str, object]:
    deviations = measured.deviations
    shades = np.digitize(deviations, SHADE_EDGES)
    card, position = divmod(int(np.abs(deviations).argmax()), SIZE)
    return {
        "measured": measured,
        "percent": 100 * measured.p_value,
        # One path for each shade is a tenth of the size of a rectangle for each square.
        "paths": [
            "".join(f"M{x} {y}h1v1h-1z" for y, x in np.argwhere(shades == shade).tolist())
            for shade in range(len(SHADE_EDGES) + 1)
        ],
        "furthest": {
            "card": DECK[card],
            "position": position + 1,
            "count": int(measured.counts[card, position]),
        },
    }
