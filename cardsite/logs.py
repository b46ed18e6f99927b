"""Logs that are safe to share. An address can be a secret, and an exception's message can hold cards."""

import logging
import re
import time
import traceback
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

SLOW_SECONDS = 3
_SECRET = re.compile(r"(?<=/)[\w.-]{22,}")

logger = logging.getLogger("cardsite.requests")


class Discreet(logging.Formatter):
    def formatMessage(self, record: logging.LogRecord) -> str:  # noqa: N802
        return _SECRET.sub("…", super().formatMessage(record))

    def formatException(self, info: Any) -> str:  # noqa: N802
        """Where and what kind. The message too, if it can only be about the machine or the code."""
        if settings.DEBUG:
            return super().formatException(info)
        kind, error, trace = info
        harmless = (
            isinstance(error, OSError | ImportError | AttributeError | NameError)
            or kind.__name__ == "OperationalError"
        )
        message = f": {str(error).partition(chr(10))[0]}" if harmless else ""
        return "".join(
            ["Traceback (most recent call last):\n", *traceback.format_tb(trace), kind.__name__, message]
        )


def not_an_outage(record: logging.LogRecord) -> bool:
    """`errors.outage` logs those, and far less often."""
    return getattr(record, "status_code", None) != 503


def log_requests(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = get_response(request)
        seconds = time.monotonic() - began
        status = response.status_code
        if seconds > SLOW_SECONDS or status == 429 or settings.LOG_REQUESTS:
            route = getattr(request.resolver_match, "route", "?")
            address = request.META.get("REMOTE_ADDR")
            logger.info("%s %s /%s %d %.0f ms", address, request.method, route, status, 1000 * seconds)
        return response

    return middleware
