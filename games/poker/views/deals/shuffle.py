"""The fairness page, with its heat maps."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kit.cards import DECK, RANK_LETTERS, Card
from games.kit.errors import InvalidInput
from games.kit.fairness import DEGREES_OF_FREEDOM, SIGNIFICANCE, SIZE, Fairness
from games.lobby.web.pages import refused
from games.poker.forms.deals import ShuffleForm
from games.poker.services import deals as services

TEMPLATE = "poker/deals/shuffle.html"
SHADE_EDGES = [-8, -4, -2, -0.7, 0.7, 2, 4, 8]
"""In standard deviations. A fair shuffle's 2,704 squares almost all lie within 4."""


class RankLabel(NamedTuple):
    y: int
    text: str


# A rank's four cards have a row each, and its label goes in the middle of them.
RANK_LABELS = [
    RankLabel(y=4 * number + 2, text=letter.replace("T", "10"))
    for number, letter in enumerate(RANK_LETTERS.values())
]


@dataclass(frozen=True)
class Square:
    """How often one card landed in one position, which counts from 1."""

    card: Card
    position: int
    count: int


@dataclass(frozen=True)
class HeatMap:
    measured: Fairness
    paths: list[str]
    """An SVG path for each shade, which is a tenth of the size of a rectangle for each square."""
    furthest: Square
    """The one that is furthest from even."""

    @property
    def p_value_percent(self) -> float:
        return 100 * self.measured.p_value


@require_safe
def fairness(request: HttpRequest) -> HttpResponse:
    form = ShuffleForm(request.GET)
    context: dict[str, object] = {"typed": form.typed()}
    try:
        compared = services.compare_shuffles(form.value("shuffles"))
    except InvalidInput as error:
        return refused(request, TEMPLATE, context, error)
    context |= {
        "real": _heat_map(compared.real),
        "biased": _heat_map(compared.biased),
        "degrees": DEGREES_OF_FREEDOM,
        "false_alarms": round(1 / SIGNIFICANCE),
        "rank_labels": RANK_LABELS,
    }
    return render(request, TEMPLATE, context)


def _heat_map(measured: Fairness) -> HeatMap:
    deviations = measured.deviations
    shades = np.digitize(deviations, SHADE_EDGES)
    paths = []
    for shade in range(len(SHADE_EDGES) + 1):
        squares = np.argwhere(shades == shade).tolist()
        paths.append("".join(f"M{x} {y}h1v1h-1z" for y, x in squares))
    row, column = divmod(int(np.abs(deviations).argmax()), SIZE)
    furthest = Square(card=DECK[row], position=column + 1, count=int(measured.counts[row, column]))
    return HeatMap(measured, paths, furthest)
