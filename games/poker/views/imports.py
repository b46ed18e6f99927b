"""Bringing in hand histories, and each import's report."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lobby.accounts.visitors import get_or_create_visitor, visitor_of
from games.lobby.errors import Busy
from games.lobby.runs import services as runs
from games.lobby.runs.records import Status
from games.lobby.web.pages import get_or_post, in_place
from games.poker.forms.imports import ReportForm, UploadForm
from games.poker.services import imports


def upload(request: HttpRequest) -> HttpResponse:
    """Import what was sent, and go to its report."""
    uploads = UploadForm(request.POST, request.FILES).uploads()
    visitor = get_or_create_visitor(request)
    import_id = imports.receive(uploads, [each.name for each in uploads], visitor)
    _go_on(request, import_id, visitor)
    return redirect("poker:import", import_id)


@require_safe
@never_cache
def all_imports(request: HttpRequest) -> HttpResponse:
    return render(request, "poker/imports/imports.html", {"imports": imports.recent(visitor_of(request))})


@get_or_post
@never_cache
def report(request: HttpRequest, import_id: str) -> HttpResponse:
    """How an import went, or how far it has got."""
    if request.method == "POST":
        return _answer_report(request, import_id)
    batch = imports.read(import_id, visitor_of(request))
    run = imports.run_of(batch)
    is_running = run is not None and run.running
    if run and not is_running:  # It may have ended just now, and this page would then never catch up.
        batch = imports.read(import_id, visitor_of(request))
    context: dict[str, object] = {
        "batch": batch,
        "run": run if is_running else None,
        "failed": run is not None and run.status is Status.FAILED,
    }
    if is_running:
        context["worker"] = runs.worker_state()
    else:
        context["names"] = imports.candidates(batch)
    return in_place(request, render(request, "poker/imports/report.html", context))


@get_or_post
@never_cache
def collect(request: HttpRequest, link: str) -> HttpResponse:
    """The page that makes the command line's imports the visitor's own."""
    if request.method == "POST":
        imports.collect(link, get_or_create_visitor(request))
        messages.success(request, "These imports are yours now.")
        return redirect("poker:imports")
    return render(request, "poker/imports/collect.html", {"imports": imports.waiting_at(link)})


def _answer_report(request: HttpRequest, import_id: str) -> HttpResponse:
    form = ReportForm(request.POST)
    visitor = get_or_create_visitor(request)
    if form.value("delete"):
        imports.delete(import_id, visitor)
        _go_on(request, import_id, visitor)
        done = "It is being deleted" if imports.exists(import_id) else "Deleted"
        messages.success(request, f"{done}. Hands that another import holds are still here.")
        return redirect("poker:imports")
    if form.says_who:
        imports.say_who(import_id, visitor, form.value("you"), also=form.value("also"))
    _go_on(request, import_id, visitor)
    return redirect("poker:import", import_id)


def _go_on(request: HttpRequest, import_id: str, visitor: int) -> None:
    try:
        imports.go_on(import_id, visitor)
    except Busy as busy:
        messages.info(request, f"{busy} Then press “Go on” in this import's report.")
