"""Every refusal in one shape: a friendly page, or the API's error object."""

from django.conf import settings
from django.core.exceptions import TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin

from games.kit.errors import InvalidInput
from games.kit.words import quote
from games.lobby.errors import Busy, Forbidden, NotFound

API_PREFIX = "/api/v1/"

_HEADINGS = {
    403: "That is not allowed",
    404: "Nothing on this table",
    429: "The dealer is busy",
    500: "We dropped the deck",
    503: "The room is closed for a moment",
}


def refuse(
    request: HttpRequest, status: int, code: str, message: str, field: str | None = None
) -> HttpResponse:
    if request.path.startswith(API_PREFIX):
        return JsonResponse({"error": {"code": code, "message": message, "field": field}}, status=status)
    # Rendered without the request, so that it needs nothing that may be what failed.
    context = {"status": status, "heading": _HEADINGS.get(status, "That is a misdeal"), "message": message}
    return HttpResponse(render_to_string("error.html", context), status=status)


class Refusals(MiddlewareMixin):
    """Answers for what services raise, so that pages and API routes need not catch it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match error:
            case InvalidInput():
                return refuse(
                    request, 413 if error.code == "too_large" else 400, error.code, error.message, error.field
                )
            case NotFound():
                return refuse(request, 404, "not_found", str(error))
            case Forbidden():
                return refuse(request, 403, "forbidden", str(error))
            case Busy():
                response = refuse(request, 429, "busy", str(error))
                response["Retry-After"] = error.retry_after
                return response
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        message = f"This address takes {response['Allow']}, not {request.method}."
        friendly = refuse(request, 405, "wrong_method", message)
        friendly["Allow"] = response["Allow"]
        return friendly


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, TooManyFilesSent):
        message = f"The limit is {settings.DATA_UPLOAD_MAX_NUMBER_FILES} files at a time. Pack them as a zip."
        return refuse(request, 413, "too_large", message)
    if isinstance(exception, TooManyFieldsSent):
        message = f"The request has more than {settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields."
        return refuse(request, 400, "too_large", message)
    return refuse(request, 400, "bad_request", "The request could not be read.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 403, "forbidden", "You do not have permission to do that.")


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = (
        "That form has expired, or your browser is blocking this site's cookies. "
        "Nothing was changed. Go back, reload the page and try again."
    )
    return refuse(request, 403, "csrf", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refuse(request, 404, "not_found", f"There is nothing at {quote(request.path)}.")


def server_error(request: HttpRequest) -> HttpResponse:
    return refuse(
        request, 500, "server_error", "Something went wrong on our side. It is in the server's log."
    )
