"""The equity calculator, and what its range editor asks of it."""

import numpy as np
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.csrf import csrf_exempt

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import read_save_request, visitor_of
from games.lobby.errors import Busy
from games.lobby.web.pages import LONGEST_ADDRESS, address_of, get_or_post, refused, shareable
from games.lobby.web.questions import form_tool, see_other
from games.poker.engine import mask_of
from games.poker.engine.variants import HOLDEM, VARIANTS
from games.poker.equity import Range
from games.poker.equity.combos import NAMES, without
from games.poker.equity.variants import QUESTIONS
from games.poker.forms.equity import CalculatorForm, RangeTextForm
from games.poker.services import equity as services
from games.poker.views.equity import saved_ranges
from games.poker.views.equity.results import results_context
from games.poker.views.picker import PICKER_DECK

TEMPLATE = "poker/equity/equity.html"


@form_tool(saving=("refine", *saved_ranges.BUTTONS))
def calculator(request: HttpRequest) -> HttpResponse:
    """Answer a GET. A POST saves or deletes a range if such a button sent it, and otherwise refines."""
    is_post = request.method == "POST"
    form = CalculatorForm(request.POST if is_post and request.POST else request.GET)
    context = _form_context(request, form)
    try:
        if not is_post:
            return _answer(request, form, context)
        if any(button in request.POST for button in saved_ranges.BUTTONS):
            return _change_saved_ranges(request, form, context)
        return _refine(request, form)
    except InvalidInput as error:
        return refused(request, TEMPLATE, context, error)


@csrf_exempt
@get_or_post
def read_range(request: HttpRequest) -> HttpResponse:
    """A range as JSON for the editor, so that ranges are read and written in one place.

    Half-typed text is no failure. It saves nothing: the editor posts because a range can be too long for
    an address.
    """
    form = RangeTextForm(request.POST or request.GET)
    try:
        parsed = Range.parse(form.value("text"))
    except InvalidInput as error:
        return JsonResponse({"problem": error.message})
    return JsonResponse(
        {
            "text": services.range_text(parsed),
            "combos": parsed.combos,
            "possible": int(np.count_nonzero(without(parsed.weights, mask_of(form.cards_seen())))),
            "grid": parsed.grid.round(4).tolist(),
        }
    )


def _form_context(request: HttpRequest, form: CalculatorForm) -> dict[str, object]:
    """What draws the form as it was typed, less its blank rows."""
    return {
        "form": form,
        "rows": form.rows_to_show(),
        "variant": form.game(),
        "variants": VARIANTS.values(),
        "has_ranges": form.game() is HOLDEM,
        "most": QUESTIONS[form.game()].most_players,
        "deck": PICKER_DECK,
        "hands": NAMES,
        **saved_ranges.form_context(request, seat=form.seat_to_show()),
    }


def _answer(request: HttpRequest, form: CalculatorForm, context: dict[str, object]) -> HttpResponse:
    context |= saved_ranges.news_context(request)
    try:
        study = services.study(form.question(), form.value("seed"))
    except (InvalidInput, Busy):
        if not context["range_news"]:
            raise
        # They asked only to save or delete a range, and that went well, so having no answer is no fault.
        return shareable(request, TEMPLATE, context, **form.query())
    # The link needs a seed only if something was drawn from it.
    seed = study.answer.seed if study.categories_sampled else None
    return shareable(request, TEMPLATE, context | results_context(study), **form.query(), seed=seed)


def _refine(request: HttpRequest, form: CalculatorForm) -> HttpResponse:
    seed = form.value("refine") or form.value("seed")
    return redirect("run", services.refine(form.question(), seed, read_save_request(request)))


def _change_saved_ranges(
    request: HttpRequest, form: CalculatorForm, context: dict[str, object]
) -> HttpResponse:
    """Save or delete a range and go back to the question, or ask first. It updates `context`."""
    try:
        confirmation = saved_ranges.save_or_delete(request)
    except InvalidInput as error:
        return refused(request, TEMPLATE, context | {"range_refused": True}, error)
    if confirmation:
        return shareable(request, TEMPLATE, context | {"confirm": confirmation}, **form.query())
    address = address_of(request, **form.query())
    if len(address) <= LONGEST_ADDRESS:
        return see_other(address)
    # Too long to redirect to, so this response is that page.
    context["saved"] = services.saved_ranges(visitor_of(request))
    context["range_name"] = ""
    return _answer(request, form, context)
