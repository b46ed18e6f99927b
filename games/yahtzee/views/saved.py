"""A saved roll, or a finished game: its replay, and each player's review."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.kit.errors import require_between
from games.lobby import charts, forms
from games.lobby.live import services as live
from games.lobby.records import Record
from games.lobby.visitors import visitor_of
from games.yahtzee import services, wording
from games.yahtzee.dealer import SCOREPAD
from games.yahtzee.engine import perfect
from games.yahtzee.engine.game import Game
from games.yahtzee.engine.review import Decision, review
from games.yahtzee.views.live import told
from games.yahtzee.views.sheet import sheet
from games.yahtzee.views.tools import score_rows

WORTH_MENTIONING = 0.005


def show(request: HttpRequest, record: Record) -> HttpResponse:
    if record.summary.kind == "roll":
        roll = record.log[0].data
        context = {"record": record, "rolled": roll["dice"], "scores": score_rows(roll["scores"])}
        return render(request, "yahtzee/saved_roll.html", context)

    names, last = list(record.names), len(record.log)
    step = forms.number(request.GET, "step", "The step")
    step = last if step is None else step
    game, final = services.replay(record, step), services.replay(record, last)
    event = record.log[step - 1] if step else None
    seat = forms.number(request.GET, "player", "The player") or 1
    seat = require_between(seat, 1, len(names), field="player", what="The player") - 1
    is_pad = record.summary.kind == SCOREPAD
    return render(
        request,
        "yahtzee/saved.html",
        {
            "record": record,
            "step": step,
            "last": last,
            "verdict": wording.verdict(names, final),
            "joker": wording.JOKERS[final.joker],
            "hinted": [names[n] for n in sorted({e.data["seat"] for e in record.log if e.kind == "hint"})],
            "news": told(names, event.kind, event.data) if event else "The cards are blank.",
            "rolled": (event.data.get("dice") if event else None) or game.dice,
            "held": game.held,
            "log": [(told(names, each.kind, each.data), each.data.get("dice", ())) for each in record.log],
            "pad": live.glimpse(record.summary.id, visitor_of(request)) if is_pad else None,
            "sheet": sheet(
                names,
                game.cards,
                latest=(game.last_box.seat, game.last_box.category)
                if game.last_box and step < last
                else None,
                dropped=list(game.dropped),
            ),
            "seat": seat,
            "review": _review(final, seat, decisions=not is_pad)
            if step == last and final.cards[seat].is_full
            else None,
        },
    )


def _review(game: Game, seat: int, *, decisions: bool) -> dict[str, Any]:
    total = game.cards[seat].total
    among = {
        "total": total,
        "beats": perfect.share_below(total, game.joker),
        "among": charts.histogram({"Perfect games": perfect.chances(game.joker)}, marks=[total]),
    }
    if not decisions:
        return among
    found = review(game, seat)
    # Luck is what is left, so that the rounded figures still add up.
    start, mistakes = round(found.start, 1), round(found.mistakes[-1], 1) + 0.0
    luck = round(total - start + mistakes, 1)
    ranked = [(each, _question(each)) for each in sorted(found.decisions, key=lambda each: -each.chosen.cost)]
    steps = [
        ("Expected at the start", f"{start:.1f}", 0, start),
        ("Luck", f"{luck:+.1f}".replace("-", "−"), start, start + luck),
        ("Mistakes", f"−{mistakes:.1f}", start + luck, total),
        ("Score", str(total), 0, total),
    ]
    scale = 100 / max(start, start + luck, total)
    return among | {
        "bars": [
            (label, figure, f"{scale * min(a, b):.2f}", f"{scale * abs(b - a):.2f}", b < a)
            for label, figure, a, b in steps
        ],
        "course": charts.lines({"Luck": found.luck, "Mistakes": [-lost for lost in found.mistakes]}),
        "mistakes": [row for row in ranked if row[0].chosen.cost >= WORTH_MENTIONING],
        "best_moves": [row for row in ranked if row[0].chosen.cost < WORTH_MENTIONING],
    }


def _question(decision: Decision) -> str:
    """The query that puts this decision to the coach."""
    position = decision.position
    return urlencode(
        {
            "dice": "".join(map(str, decision.dice)),
            "rolls_left": decision.rolls_left,
            "used": sorted(position.used),
            "upper": position.upper,
            "joker": position.joker,
            **({"yahtzee_scored": "on"} if position.yahtzee_scored else {}),
        },
        doseq=True,
    )
