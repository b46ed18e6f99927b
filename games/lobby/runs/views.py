"""A background run's page. Its game draws the result."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.registry import game_named
from games.lobby.runs import services
from games.lobby.runs.records import RunRecord
from games.lobby.web.pages import get_or_post, in_place


@get_or_post
@never_cache
def run(request: HttpRequest, run_id: str) -> HttpResponse:
    if "delete" in request.POST:
        services.delete(run_id, get_or_create_visitor(request))
        messages.success(request, "Deleted.")
        return redirect("saved")
    if request.method == "POST":
        stop_or_go = services.resume if "resume" in request.POST else services.cancel
        stop_or_go(run_id, get_or_create_visitor(request))
        return redirect("run", run_id)

    record = services.read(run_id)
    page = game_named(record.game).parts.runs[record.kind].page(record)
    if isinstance(page, HttpResponse):  # The run is shown on another page.
        return page
    template, own = page
    return in_place(request, render(request, template, run_context(request, record) | own))


def run_context(request: HttpRequest, record: RunRecord) -> dict[str, object]:
    """What `lobby/runs/run.html` takes, on the page that shows the run."""
    return {
        "run": record,
        "here": request.path,
        "mine": record.visitor == visitor_of(request),
        "can_resume": services.can_resume(record),
        "worker": services.worker_state() if record.running else None,
    }
