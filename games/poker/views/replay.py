"""A played or imported hand at any step, drawn from its record alone."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.kit.errors import require_between
from games.lobby import forms
from games.lobby.records import Record
from games.lobby.visitors import visitor_of
from games.poker.engine.scene import ENDLESS, UNKNOWN, WAGERS, Scene
from games.poker.histories import Hand
from games.poker.histories.explaining import explained
from games.poker.histories.facts import equities
from games.poker.services import coach, study
from games.poker.services import tables as services
from games.poker.views.oval import oval


def show(request: HttpRequest, record: Record) -> HttpResponse:
    own = {"record": record, "kept": study.number_of_played(record.summary.id, visitor_of(request))}
    return render(request, "poker/replay.html", context(request, services.hand_of(record)) | own)


def context(request: HttpRequest, hand: Hand) -> dict[str, Any]:
    """What `poker/replayer.html` needs."""
    events, stacks = explained(hand), [ENDLESS if stack is None else stack for stack in hand.stacks]
    whole = Scene.after(hand.names, stacks, events, hand.decimals)
    # A step is an event with a line, and those after it that have none. The first ends with the deal.
    starts = [at for at, line in enumerate(whole.lines) if line and events[at].kind != "post"]
    ends = [*starts, len(events)]
    step = forms.number(request.GET, "step", "The step")
    step = require_between(
        len(starts) if step is None else step, 0, len(starts), field="step", what="The step"
    )
    scene = Scene.after(hand.names, stacks, events[: ends[step]], hand.decimals)

    chairs = [
        {"name": place.name, "stack": None if stack is None else place.stack, "seat": seat}
        for seat, (place, stack) in enumerate(zip(scene.places, hand.stacks, strict=True))
    ]
    coming = events[ends[step]] if step < len(starts) else None
    to_act = coming.data["seat"] if coming and coming.kind in WAGERS else None
    found = {
        "hand": hand,
        "step": step,
        "last": len(starts),
        "posts": [line for line, event in zip(whole.lines, events, strict=True) if event.kind == "post"],
        "log": [(whole.lines[at], events[at].kind == "board") for at in starts],
        "news": whole.lines[starts[step - 1]] if step else "The cards are dealt",
        "price": None if to_act is None else scene.price(to_act),
        "equities": _equities(hand, scene),
    }
    if "review" in request.GET:
        found["review"] = coach.review(hand)
    return found | oval(scene, chairs, bottom=hand.you or 0, button=hand.button, to_act=to_act)


def _equities(hand: Hand, scene: Scene) -> list[tuple[str, object, float]]:
    """With hindsight: it uses the cards that are known by the end."""
    seats, cards = [seat for seat, place in enumerate(scene.places) if not place.folded], hand.cards
    board = scene.boards[max(scene.boards)] if scene.boards else ()
    if scene.awards or len(seats) < 2 or UNKNOWN in board or any(seat not in cards for seat in seats):
        return []
    shares = equities([cards[seat] for seat in seats], board)
    return [(hand.names[seat], cards[seat], share) for seat, share in zip(seats, shares, strict=True)]
