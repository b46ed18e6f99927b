"""What every request passes first: how the site is addressed, and how large the request is."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

from cardsite.errors import answer_for
from games.kit.errors import InvalidInput, TooManyBytes
from games.kit.words import quote
from games.lobby import limits
from games.lobby.errors import Busy
from games.lobby.registry import all_games

Handler = Callable[[HttpRequest], HttpResponse]

LARGEST_REQUEST = 1_000_000
FORM_OVERHEAD = 256 * 1024
"""Room beside an upload for its form's other fields and its files' names."""


def allow_any_address(get_response: Handler) -> Handler:
    """Beside ALLOWED_HOSTS. DNS rebinding needs a name, so an IP address is safe."""

    def middleware(request: HttpRequest) -> HttpResponse:
        host = request.META.get("HTTP_HOST") or request.META["SERVER_NAME"]
        with suppress(ValueError):
            ip_address(split_domain_port(host)[0].strip("[]"))
            request.get_host = lambda: host  # type: ignore[method-assign]
        return get_response(request)

    return middleware


def optional_final_slash(get_response: Handler) -> Handler:
    """Serve both spellings of an address. A redirect would lose the body of a POST."""

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if not is_valid_path(path):
            other = path.removesuffix("/") if path.endswith("/") else path + "/"
            if is_valid_path(other):
                request.path_info = other
        return get_response(request)

    return middleware


class CheckRequests(MiddlewareMixin):
    """Sizes go by Content-Length, before any of the body is read. Django never reads more than that says."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        request.encoding = "utf-8"  # Other character sets can spell lone surrogates.
        try:
            _check_size(request)
            for name, value in request.GET.items() if "%00" in request.META.get("QUERY_STRING", "") else ():
                if "\0" in value:
                    raise InvalidInput(f"{quote(value)} holds a character that cannot be shown.", field=name)
        except (InvalidInput, Busy) as error:
            return answer_for(request, error)
        return None


def _check_size(request: HttpRequest) -> None:
    route, length = getattr(request.resolver_match, "view_name", ""), request.META.get("CONTENT_LENGTH") or ""
    size = float(length) if length.isdecimal() else 0
    upload = next((game.upload_limits[route] for game in all_games() if route in game.upload_limits), 0)
    if size > (upload + FORM_OVERHEAD if upload else LARGEST_REQUEST):
        limit = f"{upload >> 20} MB" if upload else f"{LARGEST_REQUEST:,} bytes"
        raise TooManyBytes(f"The {'upload' if upload else 'request'} is over the limit of {limit}.")
    if upload and size:
        limits.spend(limits.UPLOADS, ceil(size / 2**20))
