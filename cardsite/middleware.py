"""What every request passes first: how the site is addressed, and how large the request is."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from math import ceil

from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port
from django.urls import is_valid_path
from django.utils.deprecation import MiddlewareMixin

from cardsite.errors import answer_for, refuse
from games.kit.errors import InvalidInput, TooManyBytes
from games.kit.words import quote
from games.lobby import compiling
from games.lobby.errors import Busy
from games.lobby.registry import all_games
from games.lobby.throttling import gate, limits

Handler = Callable[[HttpRequest], HttpResponse]

LARGEST_REQUEST = 1_000_000
FORM_OVERHEAD = 256 * 1024
"""Room beside an upload for its form's other fields and its files' names."""
BODY_ERROR = "cardsite.body_error"
"""The key in `request.META` for what stopped the body from being received."""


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
        request.path_info = _routed_spelling(request.path_info)
        return get_response(request)

    return middleware


def _routed_spelling(path: str) -> str:
    if is_valid_path(path):
        return path
    other = path.removesuffix("/") if path.endswith("/") else path + "/"
    return other if is_valid_path(other) else path


class CheckRequests(MiddlewareMixin):
    """Refuses a request whose body is too large or did not arrive whole, or whose query holds a NUL."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        request.encoding = "utf-8"  # Other character sets can spell lone surrogates.
        if BODY_ERROR in request.META:
            return answer_for(request, request.META[BODY_ERROR])
        if "HTTP_TRANSFER_ENCODING" in request.META and not request.META.get("CONTENT_LENGTH"):
            # Only under a WSGI server, where Django would take the body for empty.
            message = "This server cannot read a chunked body. Send it with a Content-Length header."
            return refuse(request, status=411, code="length_required", message=message)
        try:
            _check_size(request)
            for name, value in request.GET.items() if "%00" in request.META.get("QUERY_STRING", "") else ():
                if "\0" in value:
                    raise InvalidInput(f"{quote(value)} holds a character that cannot be shown.", field=name)
        except (InvalidInput, Busy) as error:
            return answer_for(request, error)
        return None


class RequireKernels(MiddlewareMixin):
    """On a first start, keeps a game's page waiting for the kernels that it needs."""

    def process_view(self, request: HttpRequest, *_: object) -> HttpResponse | None:
        if compiling.is_ready() or not (match := request.resolver_match):
            return None
        tools = (tool for game in all_games() for tool in game.tools if match.view_name in tool.routes)
        tool = next(tools, None)
        try:
            if not tool or tool.needs:
                compiling.require(match.namespace, tool.needs if tool else None)
        except compiling.StillCompiling as error:
            return answer_for(request, error)
        return None


def largest_body(path: str) -> int:
    """The most bytes that this address takes."""
    upload = _upload_limit(is_valid_path(_routed_spelling(path)))
    return upload + FORM_OVERHEAD if upload else LARGEST_REQUEST


def _upload_limit(match: object) -> int:
    """In bytes, or 0 if the address takes no files."""
    route = getattr(match, "view_name", "")
    return next((game.upload_limits[route] for game in all_games() if route in game.upload_limits), 0)


def _check_size(request: HttpRequest) -> None:
    """It goes by Content-Length, since Django never reads more than that says."""
    length = request.META.get("CONTENT_LENGTH") or ""
    size = float(length) if length.isdecimal() else 0
    if not size:
        return
    upload = _upload_limit(request.resolver_match)
    if size > (upload + FORM_OVERHEAD if upload else LARGEST_REQUEST):
        limit = f"{upload >> 20} MB" if upload else f"{LARGEST_REQUEST:,} bytes"
        raise TooManyBytes(f"The {'upload' if upload else 'request'} is over the limit of {limit}.")
    if upload:
        gate.spend_if_possible(limits.UPLOADS, ceil(size / 2**20))
