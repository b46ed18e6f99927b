"""Scoring a roll, asking the coach, the rules, and a card to print."""

from typing import Any, NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby.accounts.visitors import read_save_request
from games.lobby.web.forms import echo
from games.lobby.web.pages import refused, shareable, to_saved_game
from games.lobby.web.questions import form_tool
from games.yahtzee import services, wording
from games.yahtzee.engine import expected_score, parse_dice
from games.yahtzee.engine.coach import differs_from_points
from games.yahtzee.engine.dice import write_dice
from games.yahtzee.engine.targets import MOST_OPEN
from games.yahtzee.engine.variants import LABELS, UPPER, VARIANTS, YAHTZEE, Variant
from games.yahtzee.forms import DiceForm, PositionForm, VariantForm
from games.yahtzee.records import ScoredRoll

COLUMNS_ON_PAPER = 6


class ScoreRow(NamedTuple):
    label: str
    about: str
    points: int
    is_best: bool


def score_rows(roll: ScoredRoll) -> list[ScoreRow]:
    best = max(roll.scores.values())
    return [
        ScoreRow(
            label=LABELS[name], about=box.about, points=roll.scores[name], is_best=roll.scores[name] == best
        )
        for name, box in roll.variant.boxes.items()
    ]


@form_tool()
def score(request: HttpRequest) -> HttpResponse:
    typed, variant = DiceForm(request.GET, example="33355").typed(), VariantForm(request.GET).chosen()
    context = {"typed": typed, **_choice_of(variant)}
    try:
        dice = parse_dice(typed)
        if request.method == "POST":
            return to_saved_game(request, services.save_roll(dice, variant, read_save_request(request)))
    except InvalidInput as error:
        return refused(request, "yahtzee/score.html", context, error)
    context |= {"rolled": dice, "scores": score_rows(services.score_roll(dice, variant))}
    return shareable(request, "yahtzee/score.html", context, dice=write_dice(dice), variant=_in_link(variant))


@require_safe
def coach(request: HttpRequest) -> HttpResponse:
    form = PositionForm(request.GET)
    variant = form.chosen()
    context = _choice_of(variant) | {
        "typed": DiceForm(request.GET, example="22346").typed(),
        "sent": echo(request.GET),
        "used": form["used"].data,
        "jokers": wording.JOKERS,
        "rolls": {"2": "Two", "1": "One", "0": "None"},
        "most_open": MOST_OPEN,
    }
    try:
        dice, position, need = parse_dice(context["typed"]), form.position(), form.value("need")
        options = services.advice(dice, form.value("rolls_left"), position, need=need)
    except InvalidInput as error:
        return refused(request, "yahtzee/coach.html", context, error)
    context |= {
        "rolled": dice,
        "used": position.used,
        "options": options,
        "goal": "" if need is None else f"reach {need:,}",
        "scores_most": differs_from_points(options),
        "before": expected_score(position),
    }
    asked = {name: form[name].data for name in ("rolls_left", "used", "yahtzee_scored", "upper", "joker")}
    return shareable(
        request,
        "yahtzee/coach.html",
        context,
        dice=write_dice(dice),
        **asked,
        need=need,
        variant=_in_link(variant),
    )


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    variant, rows = VariantForm(request.GET).chosen(), []
    for name, box in variant.boxes.items():
        dice = parse_dice(box.example)
        rows.append((LABELS[name], box.about, dice, box.score(dice)))
    return render(request, "yahtzee/rules.html", {"rows": rows, **_choice_of(variant)})


@require_safe
def blank_card(request: HttpRequest) -> HttpResponse:
    variant = VariantForm(request.GET).chosen()
    context = {"upper": [variant.boxes[name] for name in UPPER], "columns": range(COLUMNS_ON_PAPER)}
    return render(request, "yahtzee/blank_card.html", context | _choice_of(variant))


def _choice_of(variant: Variant) -> dict[str, Any]:
    """For `yahtzee/variants.html`."""
    return {"variant": variant, "variants": VARIANTS.values()}


def _in_link(variant: Variant) -> str | None:
    return None if variant is YAHTZEE else variant.name
