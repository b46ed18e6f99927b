"""A background run's page. Its game draws the result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.lobby.registry import game_named
from games.lobby.runs import services
from games.lobby.views.pages import in_place, tool
from games.lobby.visitors import admit, visitor_of


@tool
@never_cache
def run(request: HttpRequest, run_id: str) -> HttpResponse:
    if "delete" in request.POST:
        services.delete(run_id, admit(request))
        messages.success(request, "Deleted.")
        return redirect("saved")
    if request.method == "POST":
        services.cancel(run_id, admit(request))
        return redirect("run", run_id)

    record = services.read(run_id)
    page = game_named(record.game).part(f"views.runs.{record.kind}")(record)
    if isinstance(page, HttpResponse):  # The run is shown on another page.
        return page
    template, own = page
    shared = {
        "run": record,
        "mine": record.visitor == visitor_of(request),
        "no_worker": record.running and not services.has_worker(),
    }
    return in_place(request, render(request, template, shared | own))
