"""The equity calculator, and what its editor and other pages ask of it."""

from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput, require_between
from games.kit.notation import write_cards
from games.lobby import forms
from games.lobby.views.pages import refused, shareable, tool
from games.lobby.visitors import admit, form_saver, visitor_of
from games.poker.engine import Deal
from games.poker.engine.betting import BOARD_SIZES
from games.poker.engine.dealing import STREETS
from games.poker.equity import Range
from games.poker.equity.calculator import of_hands
from games.poker.equity.combos import NAMES
from games.poker.equity.question import MOST_PLAYERS, Question
from games.poker.services import equity as services
from games.poker.views.equity_results import results
from games.poker.views.showdown import PICKER

EXAMPLE = ["AhKh", "22+,ATs+,KTs+,QTs+,JTs,AJo+,KQo"]


@tool
def calculator(request: HttpRequest) -> HttpResponse:
    """The form is sent by GET, but for its buttons that keep something."""
    sent = request.POST or request.GET
    typed = [text for text in sent.getlist("range") if text.strip()] if "range" in sent else EXAMPLE
    asked = {"range": typed, "board": sent.get("board") or None, "dead": sent.get("dead") or None}
    context = {
        "rows": [*typed[: 2 * MOST_PLAYERS], "", ""][: max(len(typed), 2)],
        "sent": forms.echo(sent),
        "most": MOST_PLAYERS,
        "deck": PICKER,
        "hands": NAMES,
        "saved": services.saved_ranges(visitor_of(request)),
    }
    try:
        if "keep" in request.POST or "forget" in request.POST:
            _keep_or_forget(request, request.POST)
            address = f"{request.path}?{urlencode({k: v for k, v in asked.items() if v}, doseq=True)}"
            return HttpResponse(status=303, headers={"Location": address})  # `redirect` refuses long ones.
        question = Question.parse(typed, sent.get("board", ""), sent.get("dead", ""))
        if request.method == "POST":
            return redirect("run", services.refine(question, forms.seed(sent), form_saver(request)))
        answer, sampled = services.study(question, forms.seed(sent))
    except InvalidInput as error:
        return refused(request, "poker/equity.html", context, error)
    context |= results(question, answer, categories_sampled=sampled) | {"typed": typed}
    return shareable(request, "poker/equity.html", context, **asked, seed=answer.seed if sampled else None)


def _keep_or_forget(request: HttpRequest, sent: QueryDict) -> None:
    if "forget" in sent:
        services.delete_range(admit(request), sent.get("forget", ""))
        return
    rows = sent.getlist("range")
    seat = require_between(
        forms.number(sent, "seat", "The player") or 1, 1, len(rows), field="seat", what="The player"
    )
    services.save_range(admit(request), sent.get("range_name", ""), rows[seat - 1])
    messages.success(request, "The range is saved.")


@require_safe
def read_range(request: HttpRequest) -> HttpResponse:
    """For the editor, so that ranges are read and written in one place. Half-typed text is no failure."""
    try:
        parsed = Range.parse(request.GET.get("text", ""))
    except InvalidInput as error:
        return JsonResponse({"problem": error.message})
    return JsonResponse(
        {"text": services.written(parsed), "combos": parsed.combos, "grid": parsed.grid.round(4).tolist()}
    )


@require_safe
def streets(request: HttpRequest) -> HttpResponse:
    """Each hand's equity as the board came. Pages that show a deal load this after themselves."""
    sent = request.GET
    require_between(len(sent.getlist("hand")), 2, MOST_PLAYERS, field="hand", what="The number of hands")
    deal = Deal.parse(sent.get("board", ""), sent.getlist("hand"), sent.getlist("name") or None)
    boards = [deal.board[:size] for size in BOARD_SIZES if size <= len(deal.board)]
    hands = ["".join(write_cards(hand)) for hand in deal.hands]
    context: dict[str, Any] = {
        "streets": [
            (
                STREETS.get(len(board), "before the flop").capitalize(),
                urlencode({"range": hands, "board": "".join(write_cards(board))}, doseq=True),
            )
            for board in boards
        ],
        "rows": zip(
            deal.names,
            deal.hands,
            zip(*(of_hands(deal.hands, b) for b in boards), strict=True),
            strict=True,
        ),
    }
    inset = "HX-Request" in request.headers and "HX-Boosted" not in request.headers
    response = render(request, "poker/streets_table.html" if inset else "poker/streets.html", context)
    response["Vary"] = "HX-Request, HX-Boosted"
    return response
