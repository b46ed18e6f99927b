"""Who opened a socket. It lasts long after its request, so whether they still count is asked again."""

from collections.abc import Collection
from typing import NamedTuple, Self

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest

from games.lobby.accounts.repository import credentials
from games.lobby.accounts.repository.credentials import Session
from games.lobby.accounts.visitors import COOKIE, Token, visitor_of


class Identity(NamedTuple):
    opened_as: int | None
    digest: str = ""
    """Of their token, or of a guest's cookie."""
    session: Session | None = None

    @classmethod
    def of_program(cls, request: HttpRequest) -> Self:
        if (visitor := Token()(request)) is None:
            return cls(None)
        return cls(visitor, credentials.digest_of(request.headers["Authorization"].partition(" ")[2]))

    @classmethod
    def of_browser(cls, request: HttpRequest) -> Self:
        if (visitor := visitor_of(request)) is None:
            return cls(None)
        if isinstance(user := request.user, User):
            key = request.COOKIES[settings.SESSION_COOKIE_NAME]
            return cls(visitor, session=Session(key, user.pk, user.password))
        return cls(visitor, credentials.digest_of(request.COOKIES[COOKIE]))


def visitors_now(identities: Collection[Identity]) -> dict[Identity, int | None]:
    """Who each is. It is None once the session has ended, or the cookie or token no longer counts."""
    holders = credentials.holders({each.digest for each in identities if each.digest})
    return {
        each: credentials.session_holder(each.session) if each.session else holders.get(each.digest)
        for each in identities
    }
