"""Tools whose form is sent by POST, since a question can be too long for an address."""

from collections.abc import Callable, Collection
from functools import wraps

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from games.lobby.web.pages import LONGEST_ADDRESS, get_or_post

View = Callable[..., HttpResponse]

MARKER = "question"
"""The hidden field, in `components/question.html`, that says that the body holds the question."""


def form_tool(saving: Collection[str] = ("save",)) -> Callable[[View], View]:
    """Decorate a tool's view, which reads its question from `request.GET` and saves on a POST.

    The view sees a POST from the form only if one of the `saving` buttons sent it. Any other just asks,
    so like a GET it needs no CSRF token. It is redirected to the question's address if that is short enough,
    and otherwise answered as that GET would be.
    """

    def decorate(view: View) -> View:
        save = csrf_protect(view)

        @csrf_exempt
        @get_or_post
        @wraps(view)
        def route(request: HttpRequest, **path: str) -> HttpResponse:
            if MARKER not in request.POST:
                return save(request, **path)
            question = request.POST.copy()
            for name in (MARKER, "csrfmiddlewaretoken"):
                question.pop(name, None)
            if not question.get("title"):
                question.pop("title", None)
            request.GET = question  # type: ignore[assignment]
            if any(button in question for button in saving):
                return save(request, **path)
            if len(address := f"{request.path}?{question.urlencode()}") <= LONGEST_ADDRESS:
                return see_other(address)
            request.method = "GET"
            return view(request, **path)

        return route

    return decorate


def see_other(address: str) -> HttpResponse:
    return HttpResponseRedirect(address, status=303)
