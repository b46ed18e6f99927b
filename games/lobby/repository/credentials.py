"""Visitors, and the cookies and tokens that point at them."""

import hashlib
import secrets
from contextlib import suppress
from datetime import timedelta

from django.db import IntegrityError, OperationalError, transaction
from django.utils import timezone

from games.lobby.models import Credential, Visitor
from games.lobby.repository import plain

COOKIE, TOKEN = Credential.Kind.COOKIE, Credential.Kind.TOKEN
COMMAND_LINE = "command line"
DOUBLE_CLICK = timedelta(seconds=20)
_HOLDER = """
    SELECT visitor.id, seen FROM lobby_credential JOIN lobby_visitor visitor ON visitor.id = visitor_id
    LEFT JOIN auth_user ON auth_user.id = user_id
    WHERE kind = %s AND digest = %s AND (user_id IS NULL OR is_active)"""


@transaction.atomic
def issue(kind: Credential.Kind, visitor: int | None = None) -> tuple[int, str]:
    """A new secret for a visitor, who is created if need be."""
    visitor = visitor or Visitor.objects.create().pk
    secret = secrets.token_urlsafe(32)
    Credential.objects.create(visitor_id=visitor, kind=kind, digest=_digest(secret))
    return visitor, secret


def issue_cookie(proposed: str) -> tuple[int, str]:
    """A new visitor with this secret. A second click that proposes it a moment later is the same visitor."""
    try:
        with transaction.atomic():
            visitor = Visitor.objects.create()
            Credential.objects.create(visitor=visitor, kind=COOKIE, digest=_digest(proposed))
            return visitor.pk, proposed
    except IntegrityError:
        recent = Credential.objects.filter(
            digest=_digest(proposed), created__gte=timezone.now() - DOUBLE_CLICK
        )
        return (twin.visitor_id, proposed) if (twin := recent.first()) else issue(COOKIE)


def holder(kind: Credential.Kind, secret: str) -> int | None:
    if not (found := plain.rows(_HOLDER, kind.value, _digest(secret))):
        return None
    visitor, seen = found[0]
    if seen < timezone.now() - timedelta(days=1):
        with suppress(OperationalError):  # With a full disk, pages can still be read.
            Visitor.objects.filter(pk=visitor).update(seen=timezone.now())
    return int(visitor)


@transaction.atomic
def command_line() -> int:
    """The visitor that commands act as. No secret has its digest, so no request can be that visitor."""
    found = Credential.objects.filter(digest=COMMAND_LINE).first()
    found = found or Credential.objects.create(
        visitor=Visitor.objects.create(), kind=TOKEN, digest=COMMAND_LINE
    )
    Visitor.objects.filter(pk=found.visitor_id).update(seen=timezone.now())
    return found.visitor_id


def revoke_tokens(visitor: int) -> None:
    Credential.objects.filter(visitor_id=visitor, kind=TOKEN).delete()


def _digest(secret: str) -> str:
    # The secret is long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
