"""The leak report, one leak in detail, and its drill."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import get_or_create_visitor, read_save_request, visitor_of
from games.lobby.web.pages import get_or_post, refused
from games.poker.analysis.choices import Act, Gap
from games.poker.analysis.leaks import LEAST_DECISIONS, LEAST_MISTAKES
from games.poker.analysis.search import Search
from games.poker.bots.shark.preflop.charts import KINDS
from games.poker.bots.shark.preflop.spots import LETTERS
from games.poker.equity.combos import COMBOS, HANDS, NAMES, Floats
from games.poker.forms.charts import LeakAnswerForm
from games.poker.forms.hands import BY_WHAT_HAPPENED, SearchForm
from games.poker.services import drills, leaks
from games.poker.services.solver import reviews
from games.poker.views import search
from games.poker.views.charts import ActionChance, Choice, GridCell, spot_context

MOST_SHOWN, MOST_REVIEWS_SHOWN = 10, 3
GAPS = {
    Gap.CARDS: "in which your cards are not known, or only from a showdown",
    Gap.RULES: "with a straddle, an extra blind, large antes or pot limit",
    Gap.STACKS: "with stacks that are unknown, very short or very deep, or with a short stack all-in",
    Gap.LIMPERS: "after a limp from outside the blinds",
    Gap.LINE: "with more players or raises than the charts have",
    Gap.SIZES: "against a raise far from the charts' size",
}


@get_or_post
@never_cache
def report(request: HttpRequest) -> HttpResponse:
    """The leaks in the hands that match the filter. A POST has the solver review the largest pots."""
    visitor, template = visitor_of(request), "poker/leaks/report.html"
    form = search.form_of(request)
    context = search.context(request, form) | {"reviews": reviews.recent(visitor)[:MOST_REVIEWS_SHOWN]}
    try:
        wanted, own = _sample(request, form)
        context |= own
        if visitor and form.played and context["is_holdem"]:
            found = leaks.report(visitor, wanted)
            context |= {
                "report": found,
                "leaks": found.leaks[:MOST_SHOWN],
                "smaller": found.leaks[MOST_SHOWN:],
                "gaps": [(count, GAPS[gap]) for gap, count in found.gaps.items()],
                "least": {"decisions": LEAST_DECISIONS, "mistakes": LEAST_MISTAKES},
            }
        if request.method == "POST":  # After the report, so that a refusal still shows it.
            return redirect(
                "poker:review", reviews.start(wanted, context["query"], read_save_request(request))
            )
    except InvalidInput as error:
        return refused(request, template, context, error)
    return render(request, template, context)


@require_safe
@never_cache
def leak(request: HttpRequest, habit: str) -> HttpResponse:
    form = search.form_of(request)
    context = search.context(request, form)
    wanted, own = _sample(request, form)
    found = leaks.detail(visitor_of(request) or 0, wanted, leaks.habit_named(habit))
    context |= own | {
        "leak": found.leak,
        "costliest": found.costliest,
        "grids": {"You": _grid(found.grid.yours), "The chart, with the same hands": _grid(found.grid.charts)},
        "in_this_list": f"{own['query']}&leak={habit}".lstrip("&"),
    }
    return render(request, "poker/leaks/leak.html", context)


@get_or_post
@never_cache
def drill(request: HttpRequest, habit: str) -> HttpResponse:
    """Ask the next question. A POST records an answer, and leads to an address that shows its grade."""
    drilled, visitor = leaks.habit_named(habit), visitor_of(request) or 0
    form = search.form_of(request)
    context = search.context(request, form)
    sent = LeakAnswerForm(request.POST if request.method == "POST" else request.GET)
    key, answer = sent.value("question"), sent.value("answer")
    if request.method == "POST":
        question = drills.question_named(key)
        drills.answer(get_or_create_visitor(request), drilled, question, answer, sent.value("turn"))
        return redirect(f"{request.path}?{urlencode(form.filters() | {'question': key, 'answer': answer})}")

    asked = (
        drills.question_named(key)
        if answer
        else drills.next_question(visitor, _sample(request, form)[0], drilled)
    )
    context |= {"habit": drilled, "question": asked, "score": drills.score(visitor, drilled)}
    if asked:
        context |= spot_context(asked.asked.spot) | {"cards": COMBOS[asked.asked.combo]}
    if asked and answer:
        context |= {"grade": drills.grade(asked, answer), "marked_hand": NAMES[HANDS[asked.asked.combo]]}
    return render(request, "poker/leaks/drill.html", context)


def _sample(request: HttpRequest, form: SearchForm) -> tuple[Search, dict[str, Any]]:
    """The hands to judge, and what the page says of them. One unit's, since play money is another game."""
    asked = search.read(request, form)
    wanted, counts = search.in_one_unit(
        visitor_of(request) or 0, form, asked.whatever_happened(), anybody=False
    )
    query = search.query_in_unit(form, wanted.unit, **dict.fromkeys(BY_WHAT_HAPPENED, ""))
    return wanted, search.unit_tabs(wanted, counts) | {
        "query": query,
        "ignores_some": not asked.is_fair_sample,
    }


def _grid(times: Floats) -> dict[str, Any]:
    """What `poker/charts/grid.html` takes, from how many times each hand took each action."""
    totals = times.sum(axis=0)
    acts = [(act, LETTERS[act], KINDS[act].capitalize()) for act in Act if totals[act]]
    cells = [
        GridCell(
            name,
            [ActionChance(letter, label, row[act] / row.sum()) for act, letter, label in acts if row.any()],
        )
        for name, row in zip(NAMES, times, strict=True)
    ]
    choices = [
        Choice(letter, label, totals[act] / totals.sum(), goes_on=False) for act, letter, label in acts
    ]
    return {"cells": cells, "choices": choices}
