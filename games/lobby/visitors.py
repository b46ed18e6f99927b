"""Who is asking: a browser by its cookie, a program by its token."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from ninja.security import HttpBearer

from games.lobby.records import Saver
from games.lobby.repository import credentials

COOKIE = "cardsite_visitor"
COOKIE_LIFE = timedelta(days=400)  # The longest that browsers allow. Every POST renews it.
_TO_SEND = "cardsite.cookie"


def visitor_of(request: HttpRequest) -> int | None:
    secret = request.COOKIES.get(COOKIE)
    return credentials.holder(credentials.COOKIE, secret) if secret else None


def admit(request: HttpRequest) -> int:
    """The visitor who is POSTing, made now if this is their first time."""
    visitor, secret = visitor_of(request), request.COOKIES.get(COOKIE)
    if visitor is None:
        # A double click loses the first answer's cookie, so both clicks must come to the same one.
        form = request.POST.get("csrfmiddlewaretoken") or secrets.token_hex()
        visitor, secret = credentials.issue_cookie(salted_hmac(COOKIE, form, algorithm="sha256").hexdigest())
        request.COOKIES[COOKIE] = secret
    request.META[_TO_SEND] = secret
    return visitor


def form_saver(request: HttpRequest) -> Saver:
    """A form's CSRF token differs on every page view, so the same body twice is one click repeated."""
    visitor = admit(request)
    submission = f"{visitor} {request.get_full_path()} {request.POST.urlencode()}"
    return Saver(visitor, request.POST.get("title", ""), hashlib.sha256(submission.encode()).hexdigest())


def keep_cookie(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if secret := request.META.get(_TO_SEND):
            response.set_cookie(
                COOKIE, secret, COOKIE_LIFE, secure=request.is_secure(), httponly=True, samesite="Lax"
            )
        return response

    return middleware


class Token(HttpBearer):
    """Ninja skips CSRF checks, so API routes know a visitor by this alone and never by a cookie."""

    def authenticate(self, request: HttpRequest, token: str) -> int | None:
        return credentials.holder(credentials.TOKEN, token)


def token_holder(request: HttpRequest) -> int:
    """The visitor behind a route that has `auth=Token()`."""
    visitor: int = request.auth  # type: ignore[attr-defined]
    return visitor
