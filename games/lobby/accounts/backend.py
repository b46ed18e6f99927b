"""Checking passwords, for the site and the admin alike."""

import hashlib
import logging
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.http import HttpRequest

from games.lobby import limits
from games.lobby.gate import costly

logger = logging.getLogger("cardsite.accounts")


class Backend(ModelBackend):
    """A name works in any case. Wrong passwords count by name and address together, so that a stranger
    cannot lock somebody out.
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
        with costly():
            user = super().authenticate(request, alike[0] if len(alike) == 1 else username, password)
        if user:
            limits.adjust(limits.SIGN_INS, -1, who=who)
        else:  # People type passwords into the name's field, so the name is not logged.
            logger.info("A wrong password from %s", network)
        return user
