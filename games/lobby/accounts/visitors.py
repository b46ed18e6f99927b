"""Who is asking: a browser by its account or its cookie, a program by its token."""

import hashlib
import secrets
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from ninja.security import HttpBearer

from games.lobby.accounts import services as accounts
from games.lobby.accounts.repository import credentials, visitors
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling import limits

COOKIE = "cardsite_visitor"
COOKIE_LIFE = timedelta(days=400)  # The longest that browsers allow. Every POST renews it.
API_PREFIX = "/api/v1/"
_TO_SEND, _KNOWN = "cardsite.cookie", "cardsite.visitor"


def visitor_of(request: HttpRequest) -> int | None:
    if _KNOWN not in request.META:
        user = request.user.pk if settings.SESSION_COOKIE_NAME in request.COOKIES else None
        request.META[_KNOWN] = visitors.of_user(user) if user else _guest(request)
    visitor: int | None = request.META[_KNOWN]
    return visitor


def get_or_create_visitor(request: HttpRequest) -> int:
    """The visitor who is POSTing, made now if this is their first time."""
    if (visitor := visitor_of(request)) is None:
        limits.spend(limits.NEWCOMERS)
        # A double click loses the first answer's cookie, so both clicks must come to the same one.
        form = request.POST.get("csrfmiddlewaretoken") or secrets.token_hex()
        secret = salted_hmac(COOKIE, form, algorithm="sha256").hexdigest()
        visitor, request.COOKIES[COOKIE] = credentials.issue_cookie(secret)
        request.META[_KNOWN] = visitor
    request.META[_TO_SEND] = request.COOKIES.get(COOKIE)
    return visitor


def welcome(request: HttpRequest | None, user: User, **_: object) -> None:
    """Whoever signs in, on the site or in the admin, brings what they had as a guest."""
    if request and (guest := _guest(request)):
        accounts.adopt(guest, user.pk)


def _guest(request: HttpRequest) -> int | None:
    secret = request.COOKIES.get(COOKIE)
    return credentials.holder(credentials.COOKIE, secret) if secret else None


def read_save_request(request: HttpRequest) -> SaveRequest:
    """Who is saving, under what title, and a key that a double click repeats.

    A form's CSRF token differs on every page view, so the same body twice is one click repeated.
    """
    visitor = get_or_create_visitor(request)
    submission = f"{visitor} {request.get_full_path()} {request.POST.urlencode()}"
    return SaveRequest(
        visitor, request.POST.get("title", ""), hashlib.sha256(submission.encode()).hexdigest()
    )


def know_visitors(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Tell the rate limits who is asking, and send a guest's cookie."""

    def middleware(request: HttpRequest) -> HttpResponse:
        def visitor() -> int | None:
            return Token()(request) if request.path.startswith(API_PREFIX) else visitor_of(request)

        earlier = limits.asker.set(limits.Asker(request.META.get("REMOTE_ADDR", ""), visitor))
        try:
            response = get_response(request)
        finally:
            limits.asker.reset(earlier)
        if secret := request.META.get(_TO_SEND):
            response.set_cookie(
                COOKIE, secret, COOKIE_LIFE, secure=request.is_secure(), httponly=True, samesite="Lax"
            )
        return response

    return middleware


class Token(HttpBearer):
    """API authentication by bearer token. Ninja skips CSRF checks, so a cookie must never count."""

    def authenticate(self, request: HttpRequest, token: str) -> int | None:
        if _KNOWN not in request.META:
            request.META[_KNOWN] = credentials.holder(credentials.TOKEN, token)
        visitor: int | None = request.META[_KNOWN]
        return visitor


def has_just_gone(request: HttpRequest) -> bool:
    """Whether the request's visitor or account was deleted after the request began."""
    if visitor := request.META.get(_KNOWN):
        return not visitors.exists(visitor)
    user = getattr(request, "user", None)
    return isinstance(user, User) and not visitors.is_account_name(user.username)


def has_account_token(request: HttpRequest) -> bool:
    return bool((visitor := Token()(request)) and visitors.has_account(visitor))


def token_holder(request: HttpRequest) -> int:
    """The visitor behind a route that has `auth=Token()`."""
    visitor: int = request.auth  # type: ignore[attr-defined]
    return visitor
