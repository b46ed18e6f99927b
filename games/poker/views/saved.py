"""Choosing the page for each kind of saved game."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.lobby.accounts.visitors import visitor_of
from games.lobby.saved.records import Record
from games.lobby.web.forms import PageNumberForm
from games.poker.services import tables
from games.poker.views import pots, replay
from games.poker.views.deals import saved as saved_deals
from games.poker.views.live import ledger
from games.poker.views.tournaments import results

ENTRIES_PER_PAGE = 100


def show(request: HttpRequest, record: Record) -> HttpResponse:
    match record.summary.kind:
        case "hand":
            return replay.show(request, record)
        case "table":
            return _closed_table(request, record)
        case "tournament" | "clock":
            return results.show(request, record)
        case "pots":
            return pots.show_saved(request, record)
        case _:
            return saved_deals.show(request, record)


def _closed_table(request: HttpRequest, record: Record) -> HttpResponse:
    closed = tables.closed_table(record)
    latest_first = closed.log[::-1]
    page = Paginator(latest_first, ENTRIES_PER_PAGE).get_page(PageNumberForm(request.GET).number())
    context: dict[str, object] = {
        "record": record,
        "entries": page,
        "tournament": closed.tournament,
        "page": {"number": page.number, "pages": page.paginator.num_pages},
    }
    last_hand = tables.last_hand(closed, visitor_of(request)) if record.summary.result.winners else None
    if last_hand:
        context |= replay.last_scene(last_hand)
    return render(
        request,
        "poker/tables/closed.html",
        context | ledger(record.summary.id, closed.ledger, closed.decimals),
    )
