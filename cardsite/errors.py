"""Every refusal in one shape: a friendly page, or the API's error object."""

import errno
import logging
import re
import sys
import time

from django.conf import settings
from django.core.exceptions import DisallowedHost, TooManyFieldsSent, TooManyFilesSent
from django.db import IntegrityError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import split_domain_port
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.kit.errors import InvalidInput, TooManyBytes
from games.kit.words import quote
from games.lobby.accounts.views import already_signed_in
from games.lobby.accounts.visitors import API_PREFIX, has_just_gone
from games.lobby.compiling import StillCompiling
from games.lobby.errors import Busy, Forbidden, NotFound, SocketOnly
from games.lobby.web.pages import wants_json

OUTAGE_LOG_SECONDS = 10

logger = logging.getLogger("cardsite.outages")
_outage_logged = -float("inf")

_HEADINGS = {
    403: "That is not allowed",
    404: "Nothing on this table",
    429: "The dealer is busy",
    500: "We dropped the deck",
    503: "The room is closed for a moment",
}


class Stalled(Exception):
    """The request's body stopped coming."""


def refuse(
    request: HttpRequest, status: int, code: str, message: str, field: str | None = None
) -> HttpResponse:
    if request.path.startswith(API_PREFIX) or wants_json(request):
        return JsonResponse({"error": {"code": code, "message": message, "field": field}}, status=status)
    # Rendered without the request, so that it needs nothing that may be what failed.
    context = {"status": status, "heading": _HEADINGS.get(status, "That is a misdeal"), "message": message}
    return HttpResponse(render_to_string("error.html", context), status=status)


def unauthorised(request: HttpRequest, message: str) -> HttpResponse:
    response = refuse(request, status=401, code="unauthorised", message=message)
    response["WWW-Authenticate"] = "Bearer"
    return response


def answer_for(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    match error:
        case InvalidInput():
            return refuse(
                request,
                status=413 if isinstance(error, TooManyBytes) else 400,
                code=error.code,
                message=error.message,
                field=error.field,
            )
        case NotFound():
            return refuse(request, status=404, code="not_found", message=str(error))
        case Forbidden():
            return refuse(request, status=403, code="forbidden", message=str(error))
        case IntegrityError() if has_just_gone(request):
            message = "You have just deleted everything, or signed in, in another window. Nothing was saved."
            return refuse(request, status=403, code="forbidden", message=message)
        case SocketOnly():
            return refuse(request, status=426, code="upgrade_required", message=str(error))
        case Stalled():
            return refuse(request, status=408, code="timeout", message=str(error))
        case StillCompiling():
            return still_compiling(request, error)
        case Busy():
            response = refuse(request, status=429, code="busy", message=str(error))
            response["Retry-After"] = error.retry_after
            return response
        case OperationalError() | InterfaceError() | OSError(errno=errno.ENOSPC | errno.EDQUOT | errno.EFBIG):
            return outage(request, error)
    return None


def still_compiling(request: HttpRequest, error: StillCompiling) -> HttpResponse:
    """A page that loads itself again until it is ready. Anything else is told to try again."""
    if request.method == "POST" or request.path.startswith(API_PREFIX) or wants_json(request):
        response = refuse(request, status=503, code="compiling", message=str(error))
    else:
        response = HttpResponse(render_to_string("compiling.html", {"what": error.what}), status=503)
        response["Refresh"] = error.retry_after
        if "HX-Boosted" in request.headers:  # A browser heeds `Refresh` only in a page that it loads itself.
            response["HX-Redirect"] = request.get_full_path()
    response["Retry-After"] = error.retry_after
    return response


def outage(request: HttpRequest, error: Exception) -> HttpResponse:
    global _outage_logged
    cause = str(error).partition("\n")[0]
    if time.monotonic() - _outage_logged > OUTAGE_LOG_SECONDS:
        _outage_logged = time.monotonic()
        logger.error("Answering 503: %s", cause)
    full = isinstance(error, OSError) or re.search("disk|space left", cause)
    what = (
        "The server's disk is full, so nothing can be saved" if full else "The site cannot reach its database"
    )
    response = refuse(
        request,
        status=503,
        code="unavailable",
        message=f"{what} just now. What was saved before is safe. Try again soon.",
    )
    response["Retry-After"] = 5
    return response


class Refusals(MiddlewareMixin):
    """Answers for what services raise, so that pages and API routes need not catch it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return answer_for(request, error)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        message = f"This address takes {response['Allow']}, not {request.method}."
        friendly = refuse(request, status=405, code="wrong_method", message=message)
        friendly["Allow"] = response["Allow"]
        return friendly


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        host = request.META.get("HTTP_HOST") or request.META["SERVER_NAME"]
        message = (
            f"This site does not answer to the name {quote(split_domain_port(host)[0] or host)}. "
            "If you run it, add the name to the CARDSITE_ALLOWED_HOSTS setting and start it again."
        )
        return refuse(request, status=400, code="unknown_host", message=message)
    if isinstance(exception, TooManyFilesSent):
        message = f"The limit is {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at a time. Pack them as a zip."
        return refuse(request, status=413, code="too_large", message=message)
    if isinstance(exception, TooManyFieldsSent):
        message = f"The request has more than {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        return refuse(request, status=400, code="too_large", message=message)
    return refuse(request, status=400, code="bad_request", message="The request could not be read.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, status=403, code="forbidden", message="You do not have permission to do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    route = getattr(request.resolver_match, "view_name", "")
    if route in ("sign-up", "sign-in") and request.user.is_authenticated:
        return already_signed_in(request)  # A second click: the first has changed the form's token.
    message = (
        "That form has expired, or your browser is blocking this site's cookies. "
        "Nothing was changed. Go back, reload the page and try again."
    )
    return refuse(request, status=403, code="csrf", message=message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(
        request, status=404, code="not_found", message=f"There is nothing at {quote(request.path)}."
    )


def server_error(request: HttpRequest) -> HttpResponse:
    """Middleware can meet an outage too, and `Refusals` sees only what views raise."""
    message = "Something went wrong on our side. It is in the server's log."
    return answer_for(request, sys.exception()) or refuse(
        request, status=500, code="server_error", message=message
    )
