"""Bringing in hand histories, and each import's report."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.kit.errors import InvalidInput
from games.lobby.errors import Busy
from games.lobby.runs import services as runs
from games.lobby.views.pages import in_place, tool
from games.lobby.visitors import admit, visitor_of
from games.poker.histories.files import MOST_UPLOADED, Upload, too_large
from games.poker.histories.reading import PASTED, pasted
from games.poker.services import imports


def upload(request: HttpRequest) -> HttpResponse:
    uploads = [Upload(file.name or "", file.file) for file in request.FILES.getlist("files") if file.file]
    uploads += [Upload(PASTED, text.file) for text in request.FILES.getlist("text") if text.file]
    uploads += [pasted(text) for text in request.POST.getlist("text") if text.strip()]
    if not uploads:
        raise InvalidInput("Choose a file, or paste some hands.", code="missing_field", field="file")
    if sum(each.size for each in uploads) > MOST_UPLOADED:
        raise too_large("The upload is", MOST_UPLOADED)
    visitor = admit(request)
    import_id = imports.receive(uploads, [each.name for each in uploads], visitor)
    _go_on(request, import_id, visitor)
    return redirect("poker:import", import_id)


@require_safe
@never_cache
def all_imports(request: HttpRequest) -> HttpResponse:
    return render(request, "poker/imports.html", {"imports": imports.recent(visitor_of(request))})


@tool
@never_cache
def report(request: HttpRequest, import_id: str) -> HttpResponse:
    if request.method == "POST":
        visitor = admit(request)
        if "delete" in request.POST:
            imports.delete(import_id, visitor)
        elif "you" in request.POST:
            imports.say_who(import_id, visitor, request.POST.get("you", ""), also="also" in request.POST)
        _go_on(request, import_id, visitor)
        if "delete" in request.POST:
            messages.success(request, "Deleted. Hands that another import holds are still here.")
            return redirect("poker:imports")
        return redirect("poker:import", import_id)

    batch = imports.read(import_id, visitor_of(request))
    run = imports.run_of(batch)
    context: dict[str, object] = {
        "batch": batch,
        "run": run if run and run.running else None,
        "failed": run and run.status == "failed",
    }
    if context["run"]:
        context["no_worker"] = not runs.has_worker()
    else:
        context["names"] = imports.candidates(batch)
    return in_place(request, render(request, "poker/import.html", context))


@tool
@never_cache
def collect(request: HttpRequest, link: str) -> HttpResponse:
    if request.method == "POST":
        imports.collect(link, admit(request))
        messages.success(request, "These imports are yours now.")
        return redirect("poker:imports")
    return render(request, "poker/collect.html", {"imports": imports.waiting_at(link)})


def _go_on(request: HttpRequest, import_id: str, visitor: int) -> None:
    try:
        imports.go_on(import_id, visitor)
    except Busy as busy:
        messages.info(request, f"{busy} Then press “Go on” in this import's report.")
