"""What the pages of every game's tools do alike."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.encoding import escape_uri_path
from django.views.decorators.http import require_http_methods

from games.kit.errors import InvalidInput
from games.kit.spreadsheet import to_csv
from games.lobby.throttling import gate

CSV = "text/csv; charset=utf-8"
LONGEST_ADDRESS = 2000
"""For `Location` and `HX-Push-Url`. By default nginx takes 4 KB of headers in a response, all told."""
LONGEST_LINK = 7000
"""For a link to copy. By default nginx takes 8 KB for a request's first line."""

get_or_post = require_http_methods(["GET", "HEAD", "POST"])
"""A tool's address holds its whole question. A GET answers it, and a POST saves the answer."""


def wants_json(request: HttpRequest) -> bool:
    """Whether it is a page's own script that asks."""
    return request.META.get("HTTP_ACCEPT") == "application/json"


def shareable(
    request: HttpRequest, template: str, context: Mapping[str, Any], **query: object
) -> HttpResponse:
    """Render an answer with `link`, the address that repeats it, or None if that is too long for a proxy.

    Under htmx the address bar shows it too, where it fits in a header.
    """
    link = address_of(request, **query)
    response = render(request, template, {**context, "link": link if len(link) <= LONGEST_LINK else None})
    if "HX-Boosted" in request.headers:
        response["HX-Push-Url"] = link if len(link) <= LONGEST_ADDRESS else escape_uri_path(request.path)
    return response


def address_of(request: HttpRequest, /, **query: object) -> str:
    """This page's address with another query, less the values that are None."""
    given = {name: value for name, value in query.items() if value is not None}
    return f"{escape_uri_path(request.path)}?{urlencode(given, doseq=True)}"


def refused(
    request: HttpRequest, template: str, context: Mapping[str, Any], error: InvalidInput
) -> HttpResponse:
    """The same page again, with what was typed and what is wrong with it."""
    return render(request, template, {**context, "error": error}, status=400)


def to_saved_game(request: HttpRequest, game_id: str) -> HttpResponse:
    messages.success(request, "Saved. This address is permanent, and anyone you give it to can look.")
    return redirect("saved-game", game_id)


def in_place(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """When htmx redraws the page that is already showing, keep its scroll and add nothing to the history."""
    if urlsplit(request.headers.get("HX-Current-URL", "")).path.rstrip("/") == request.path.rstrip("/"):
        query = request.GET.copy()
        query.pop("version", None)
        response["HX-Replace-Url"] = f"{escape_uri_path(request.path)}?{query.urlencode()}".removesuffix("?")
        response["HX-Reswap"] = "innerHTML show:none"
    return response


def attachment(file_name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{file_name}"'}


def spreadsheet(name: str, rows: Iterable[Iterable[object]]) -> HttpResponse:
    """A CSV download. The byte order mark tells Excel that it is UTF-8."""
    return HttpResponse("\ufeff" + to_csv(rows), CSV, headers=attachment(f"{name}.csv"))


def long_spreadsheet(name: str, rows: Iterator[Iterable[object]]) -> StreamingHttpResponse:
    """A CSV download that is streamed, a hundred rows at a time."""

    def parts() -> Iterator[str]:
        yield "\ufeff"
        while part := to_csv(islice(rows, 100)):
            yield part

    return long_download(f"{name}.csv", CSV, parts())


def long_download(file_name: str, kind: str, parts: Iterable[str]) -> StreamingHttpResponse:
    return StreamingHttpResponse(gate.downloading(parts), content_type=kind, headers=attachment(file_name))
