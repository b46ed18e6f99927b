"""A played hand at any step, drawn from its log alone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.kit.errors import require_between
from games.lobby import forms
from games.lobby.records import Record
from games.poker.engine.scene import WAGERS, Scene
from games.poker.services import coach
from games.poker.services import tables as services
from games.poker.views.oval import oval


def show(request: HttpRequest, record: Record) -> HttpResponse:
    events, setup = services.events_of(record), record.setup
    whole = Scene.after(record.names, setup["stacks"], events, setup["decimals"])
    # A step is an event with a line, and those after it that have none. The first ends with the deal.
    starts = [at for at, line in enumerate(whole.lines) if line and events[at].kind != "post"]
    ends = [*starts, len(events)]
    step = forms.number(request.GET, "step", "The step")
    step = require_between(
        len(starts) if step is None else step, 0, len(starts), field="step", what="The step"
    )
    scene = Scene.after(record.names, setup["stacks"], events[: ends[step]], setup["decimals"])

    chairs = [
        {"name": place.name, "stack": place.stack, "seat": seat} for seat, place in enumerate(scene.places)
    ]
    coming = events[ends[step]] if step < len(starts) else None
    to_act = coming.data["seat"] if coming and coming.kind in WAGERS else None
    own = next((event.private_to for event in events if event.private_to is not None), 0)
    context = {
        "record": record,
        "step": step,
        "last": len(starts),
        "posts": [line for line, event in zip(whole.lines, events, strict=True) if event.kind == "post"],
        "log": [(whole.lines[at], events[at].kind == "board") for at in starts],
        "news": whole.lines[starts[step - 1]] if step else "The cards are dealt",
    }
    if "review" in request.GET:
        context["review"] = coach.review(record)
    drawn = oval(scene, chairs, bottom=own, button=setup["button"], to_act=to_act)
    return render(request, "poker/replay.html", context | drawn)
