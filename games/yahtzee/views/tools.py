"""Scoring a roll, asking the coach, and the rules."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby import forms
from games.lobby.views.pages import refused, shareable, to_saved_game, tool
from games.lobby.visitors import form_saver
from games.yahtzee import services, wording
from games.yahtzee.engine import Position, advise, expected_score, parse_dice, yahtzee_scores
from games.yahtzee.engine.dice import Dice, roll
from games.yahtzee.engine.scoring import LABELS


def score_rows(scores: Mapping[str, int]) -> list[tuple[str, str, int, bool]]:
    return [
        (LABELS[box], wording.ABOUT[box], scores[box], scores[box] == max(scores.values())) for box in LABELS
    ]


@tool
def score(request: HttpRequest) -> HttpResponse:
    typed = _typed_dice(request, "33355")
    try:
        dice = parse_dice(typed)
        if request.method == "POST":
            return to_saved_game(request, services.save_roll(dice, form_saver(request)))
    except InvalidInput as error:
        return refused(request, "yahtzee/score.html", {"typed": typed}, error)
    context = {"typed": typed, "rolled": dice, "scores": score_rows(yahtzee_scores(dice))}
    return shareable(request, "yahtzee/score.html", context, dice=_written(dice))


@require_safe
def coach(request: HttpRequest) -> HttpResponse:
    sent, used = request.GET, request.GET.getlist("used")
    context: dict[str, Any] = {
        "typed": _typed_dice(request, "22346"),
        "sent": forms.echo(sent),
        "used": used,
        "labels": LABELS,
        "jokers": wording.JOKERS,
        "rolls": {"2": "Two", "1": "One", "0": "None"},
    }
    try:
        dice, rolls_left = parse_dice(context["typed"]), forms.number(sent, "rolls_left", "The rolls left")
        upper, scored = forms.number(sent, "upper", "The upper subtotal") or 0, "yahtzee_scored" in sent
        used = [*used, "yahtzee"] if scored and "yahtzee" not in used else used
        position = Position.of(used, upper, scored, sent.get("joker", "forced"))
        options = advise(dice, 2 if rolls_left is None else rolls_left, position)
    except InvalidInput as error:
        return refused(request, "yahtzee/coach.html", context, error)
    context |= {"rolled": dice, "used": used, "options": options, "before": expected_score(position)}
    question = {name: values for name, values in sent.lists() if name != "roll"}
    return shareable(request, "yahtzee/coach.html", context, **question | {"dice": [_written(dice)]})


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    examples = "11145 22256 33314 44412 55523 66612 44425 22226 33355 23455 12345 66666 24566"
    rolls = [parse_dice(text) for text in examples.split()]
    rows = [
        (LABELS[box], wording.ABOUT[box], dice, yahtzee_scores(dice)[box])
        for box, dice in zip(LABELS, rolls, strict=True)
    ]
    return render(request, "yahtzee/rules.html", {"rows": rows})


def _typed_dice(request: HttpRequest, example: str) -> str:
    return _written(roll(5)) if "roll" in request.GET else request.GET.get("dice", example)


def _written(dice: Dice) -> str:
    return "".join(map(str, dice))
