"""The root of the JSON API: each game's routes, and one shape for ninja's own refusals."""

import json
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError, ValidationErrorContext
from pydantic_core import ErrorDetails

from cardsite.errors import refuse, unauthorised
from cardsite.reference import ReferencePage
from games.kit.errors import InvalidInput
from games.kit.words import quote
from games.lobby.live import api as live_api
from games.lobby.registry import all_games
from games.lobby.saved import api as saved_api

_EXPECTED = {
    "bool": "true or false",
    "dict": "an object",
    "int": "a whole number",
    "list": "a list",
    "model": "an object",
    "string": "text",
}


class Api(NinjaAPI):
    def validation_error_from_error_contexts(
        self, error_contexts: list["ValidationErrorContext[Any]"]
    ) -> ValidationError:
        """Keep the offending values, which ninja drops."""
        faults = error_contexts[0].pydantic_validation_error.errors()
        # A misspelt field is also a missing one, and the misspelling is the news.
        fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
        return ValidationError([_describe(fault)])


def _describe(fault: ErrorDetails) -> dict[str, Any]:
    if isinstance(refusal := fault.get("ctx", {}).get("error"), InvalidInput):
        return {"code": refusal.code, "message": refusal.message, "field": refusal.field}
    # A JSON body's fields lie inside its parameter, and a file is a parameter itself.
    field = ".".join(map(str, fault["loc"][fault["loc"][0] != "file" :])) or None
    subject = f"The field {quote(field)}" if field else "The JSON body"
    given = fault["input"]
    if fault["type"] == "extra_forbidden":
        return {"code": "unknown_field", "message": f"{subject} is unknown.", "field": field}
    if fault["type"] == "missing":
        return {"code": "missing_field", "message": f"{subject} is missing.", "field": field}

    shown = quote(given) if isinstance(given, str) else json.dumps(given, default=str)[:40]
    if expected := _EXPECTED.get(fault["type"].partition("_")[0]):
        message = f"{subject} must be {expected}, not {shown}."
    else:
        message = f"{subject} cannot be {shown}. {fault['msg']}."
    return {"code": "invalid", "message": message, "field": field}


api = Api(title="Cardsite API", version="1", urls_namespace="api", docs=ReferencePage())
for game in all_games():
    api.add_router(game.label, game.parts.router, tags=[str(game.verbose_name)])
api.add_router("play", live_api.router, tags=["Games in play"])
api.add_router("", saved_api.router, tags=["Saved games"])


def _invalid(request: HttpRequest, error: Any) -> HttpResponse:
    return refuse(request, 400, **error.errors[0])


def _unreadable(request: HttpRequest, error: Any) -> HttpResponse:
    cause = error.__cause__
    where = f": {cause}" if isinstance(cause, json.JSONDecodeError) else ""
    return refuse(
        request, status=400, code="invalid_json", message=f"The body cannot be read as JSON{where}."
    )


def _unauthorised(request: HttpRequest, error: Any) -> HttpResponse:
    message = "Send a valid token as “Authorization: Bearer …”. POST /api/v1/tokens gives one."
    return unauthorised(request, message)


def _pass_on(request: HttpRequest, error: Any) -> HttpResponse:
    """Leave the rest to the site's own handlers, also when DEBUG is on."""
    raise error


api.add_exception_handler(ValidationError, _invalid)
api.add_exception_handler(HttpError, _unreadable)
api.add_exception_handler(AuthenticationError, _unauthorised)
api.add_exception_handler(Http404, _pass_on)
api.add_exception_handler(Exception, _pass_on)
