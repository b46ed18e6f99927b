"""Checking passwords, for the site and the admin alike."""

import hashlib
import logging
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from games.lobby.throttling import limits
from games.lobby.throttling.gate import costly

logger = logging.getLogger("cardsite.accounts")


class Backend(ModelBackend):
    """Django's backend, with names in any case and a limit on wrong passwords.

    They count by name and address together, so that a stranger cannot lock somebody out.
    """

    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **more: Any,
    ) -> User | None:
        if username is None or password is None:
            return None
        network = asking.network if (asking := limits.asker.get()) else ""
        who = hashlib.sha256(ascii((username.casefold(), network)).encode()).hexdigest()
        limits.spend(limits.SIGN_INS, who=who)
        alike = list(User.objects.filter(username__iexact=username).values_list("username", flat=True))
        user = None
        with costly():
            # Accounts from before case was ignored may differ only in it, and each must still open.
            candidates = alike if alike and username not in alike else [username]
            for name in candidates:
                user = user or super().authenticate(request, name, password)
        if user:
            limits.adjust(limits.SIGN_INS, -1, who=who)
        else:  # People type passwords into the name's field, so the name is not logged.
            logger.info("A wrong password from %s", network)
        return user
