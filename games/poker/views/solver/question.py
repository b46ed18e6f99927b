"""The solver's form. A small tree is answered on the same page, and a larger one is started from it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import read_save_request, visitor_of
from games.lobby.errors import NotFound
from games.lobby.saved import services as saved
from games.lobby.web.pages import refused
from games.lobby.web.questions import form_tool
from games.poker.equity.combos import NAMES
from games.poker.forms.solver import SourceForm, SpotForm
from games.poker.histories.history import HandHistory
from games.poker.services import hands, tables
from games.poker.services.solver import presets, solutions, solving, spots
from games.poker.solver.answer import Question
from games.poker.solver.estimate import write_bytes
from games.poker.views.equity import saved_ranges
from games.poker.views.picker import PICKER_DECK
from games.poker.views.solver import practice, walk
from games.poker.views.solver.shown import Shown

TEMPLATE = "poker/solver/solver.html"
EDITING = ("preset", "tree", "edit", *saved_ranges.BUTTONS)
"""Buttons after which the form stays open."""


@form_tool(saving=("start", *saved_ranges.BUTTONS))
def solver(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" and request.POST else request.GET
    form = SpotForm.sent(sent)
    context: dict[str, object] = {"editing": any(button in sent for button in EDITING)}
    if (source := SourceForm(sent)).is_sent():
        hand, street = _hand(request, source), source.value("street")
        form = SpotForm.asking(spots.question_from(hand, street))
        streets = spots.solvable_streets(hand)
        context["later_streets"] = streets[streets.index(street) + 1 :]
    changes_a_range = request.method == "POST" and any(button in sent for button in saved_ranges.BUTTONS)
    try:
        if changes_a_range:
            context["confirm"] = saved_ranges.save_or_delete(request)
        elif request.method == "POST":
            return redirect("poker:solution", solutions.start(form.question(), read_save_request(request)))
        elif not context["editing"]:
            question = form.question()
            if not (shown := _answer_at_once(form, question)):
                context |= _what_it_takes(question)
            elif walk.wants_download(request):
                return walk.download(request, shown)
            else:
                context |= walk.context(request, shown)
    except InvalidInput as error:
        context["range_refused"] = changes_a_range
        return refused(request, TEMPLATE, context | _form_context(request, form), error)
    return render(request, TEMPLATE, context | _form_context(request, form))


@form_tool(saving=())
def play(request: HttpRequest) -> HttpResponse:
    """Play a spot that is small enough to need no saving."""
    form = SpotForm.sent(request.GET)
    if not (shown := _answer_at_once(form, form.question())):
        raise InvalidInput("This spot takes a while to solve. Solve it first, and play from its own page.")
    return practice.page(request, shown)


def _answer_at_once(form: SpotForm, question: Question) -> Shown | None:
    """None if the tree takes too long to solve unasked."""
    if solving.storable_size_of(question.spot).seconds(question.target) > solving.AT_ONCE:
        return None
    return Shown.asked(form, question, solving.answer_now(question))


def _what_it_takes(question: Question) -> dict[str, object]:
    size = solving.storable_size_of(question.spot)
    in_the_background = size.seconds(question.target) > solving.ON_ASKING
    return {
        "memory": write_bytes(size.memory),
        "time": solving.write_time(
            size.seconds(question.target, solutions.threads() if in_the_background else 1)
        ),
        "in_the_background": in_the_background,
    }


def _form_context(request: HttpRequest, form: SpotForm) -> dict[str, object]:
    return {
        **saved_ranges.form_context(request, seat=form.data.get("seat", "1")),
        **saved_ranges.news_context(request),
        "form": form,
        "typed": form.checked(),
        "rows": zip(("Out of position", "In position"), ("ranges.0", "ranges.1"), form.ranges(), strict=True),
        "pots": {key: name for key, (name, _) in presets.POTS.items()},
        "trees": presets.TREES,
        "deck": PICKER_DECK,
        "hands": NAMES,
    }


def _hand(request: HttpRequest, source: SourceForm) -> HandHistory:
    if source.value("shared"):
        return hands.read_shared(source.value("shared"))
    if not source.value("saved"):
        return hands.read(source.value("hand") or 0, visitor_of(request)).hand
    record = saved.read(source.value("saved"), visitor_of(request))
    if (record.summary.game, record.summary.kind) != ("poker", "hand"):
        raise NotFound("There is no such hand.")
    return tables.hand_of(record)
