"""A site whose host requires everybody to sign in."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from cardsite.errors import unauthorised
from games.lobby.accounts.visitors import API_PREFIX, has_account_token

_OPEN_API = ("api:openapi-view", "api:openapi-json")


class RequireSignIn(LoginRequiredMiddleware):
    def process_view(
        self, request: HttpRequest, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponseBase | None:
        if not settings.REQUIRE_SIGN_IN:
            return None
        if not request.path.startswith(API_PREFIX):
            return super().process_view(request, view, *arguments)
        route = getattr(request.resolver_match, "view_name", "")
        if route in _OPEN_API or (route != "api:get_a_token" and has_account_token(request)):
            return None
        return unauthorised(
            request, "This site needs an account. Sign in, and get a token from the page /token/."
        )
