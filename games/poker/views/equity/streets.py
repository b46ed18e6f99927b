"""Each hand's equity as the board came. Pages that show a deal load this after themselves."""

from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kit.cards import Card
from games.kit.notation import write_cards
from games.poker.engine import Deal
from games.poker.engine.betting.rules import BOARD_SIZES
from games.poker.engine.ranking.dealing import STREETS
from games.poker.engine.variants import HOLDEM
from games.poker.equity.calculator import of_hands
from games.poker.equity.variants import QUESTIONS
from games.poker.forms.equity import StreetsForm


class StreetColumn(NamedTuple):
    name: str
    query: str
    """It asks the calculator about this street, or is blank if the calculator takes fewer players."""


class PlayerRow(NamedTuple):
    name: str
    cards: Sequence[Card]
    equities: Sequence[float]
    """By street."""


@require_safe
def by_street(request: HttpRequest) -> HttpResponse:
    deal = StreetsForm(request.GET).deal()
    boards = [deal.board[:size] for size in BOARD_SIZES if size <= len(deal.board)]
    on_each_street = [of_hands(deal.hands, board) for board in boards]
    rows = [
        PlayerRow(name, deal.hands[seat], equities=[equities[seat] for equities in on_each_street])
        for seat, name in enumerate(deal.names)
    ]
    context = {"streets": [_column(deal, board) for board in boards], "rows": rows, "variant": deal.variant}
    is_fragment = "HX-Request" in request.headers and "HX-Boosted" not in request.headers
    template = "poker/equity/streets_table.html" if is_fragment else "poker/equity/streets.html"
    response = render(request, template, context)
    response["Vary"] = "HX-Request, HX-Boosted"
    return response


def _column(deal: Deal, board: Sequence[Card]) -> StreetColumn:
    name = STREETS.get(len(board), "before the flop").capitalize()
    if len(deal.hands) > QUESTIONS[deal.variant].most_players:
        return StreetColumn(name, query="")
    hands = ["".join(write_cards(hand)) for hand in deal.hands]
    game = {} if deal.variant is HOLDEM else {"variant": deal.variant.name}
    query = {**game, "range": hands, "board": "".join(write_cards(board))}
    return StreetColumn(name, urlencode(query, doseq=True))
