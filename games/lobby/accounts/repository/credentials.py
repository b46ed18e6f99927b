"""Visitors, and the cookies and tokens that point at them."""

import hashlib
import secrets
from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db import IntegrityError, OperationalError, transaction
from django.utils import timezone

from games.lobby.db import plain_sql
from games.lobby.models import Credential, Visitor

COOKIE, TOKEN = Credential.Kind.COOKIE, Credential.Kind.TOKEN
COMMAND_LINE = "command line"
DOUBLE_CLICK = timedelta(seconds=20)
_HOLDER = """
    SELECT visitor.id, seen FROM lobby_credential JOIN lobby_visitor visitor ON visitor.id = visitor_id
    LEFT JOIN auth_user ON auth_user.id = user_id
    WHERE kind = %s AND digest = %s AND (user_id IS NULL OR is_active)"""
_HOLDERS = """
    SELECT digest, visitor.id FROM lobby_credential JOIN lobby_visitor visitor ON visitor.id = visitor_id
    LEFT JOIN auth_user ON auth_user.id = user_id WHERE digest IN ({}) AND (user_id IS NULL OR is_active)"""
_SESSION_HOLDER = """
    SELECT visitor.id FROM django_session, auth_user JOIN lobby_visitor visitor ON auth_user.id = user_id
    WHERE expire_date > %s AND session_key = %s AND user_id = %s AND password = %s AND is_active"""


class Session(NamedTuple):
    key: str
    user: int
    password_hash: str


@transaction.atomic
def issue(kind: Credential.Kind, visitor: int | None = None) -> tuple[int, str]:
    """A new secret for a visitor, who is created if need be."""
    visitor = visitor or Visitor.objects.create().pk
    secret = secrets.token_urlsafe(32)
    Credential.objects.create(visitor_id=visitor, kind=kind, digest=digest_of(secret))
    return visitor, secret


def issue_cookie(proposed: str) -> tuple[int, str]:
    """A new visitor with this secret. A second click that proposes it a moment later is the same visitor."""
    try:
        with transaction.atomic():
            visitor = Visitor.objects.create()
            Credential.objects.create(visitor=visitor, kind=COOKIE, digest=digest_of(proposed))
            return visitor.pk, proposed
    except IntegrityError:
        recent = Credential.objects.filter(
            digest=digest_of(proposed), created__gte=timezone.now() - DOUBLE_CLICK
        )
        return (twin.visitor_id, proposed) if (twin := recent.first()) else issue(COOKIE)


def holder(kind: Credential.Kind, secret: str) -> int | None:
    """The visitor who has this secret, if any. It also notes, once a day, that they were seen."""
    if not (found := plain_sql.rows(_HOLDER, kind.value, digest_of(secret))):
        return None
    visitor, seen = found[0]
    if seen < timezone.now() - timedelta(days=1):
        with suppress(OperationalError):  # With a full disk, pages can still be read.
            Visitor.objects.filter(pk=visitor).update(seen=timezone.now())
    return int(visitor)


def holders(digests: Collection[str]) -> dict[str, int]:
    """By digest, the visitor of each cookie or token that still counts."""
    if not digests:
        return {}
    return dict(plain_sql.rows(_HOLDERS.format(", ".join(["%s"] * len(digests))), *digests))


def session_holder(session: Session) -> int | None:
    """The user's visitor, if the session that they were found in still holds. A new password ends it."""
    found = plain_sql.rows(_SESSION_HOLDER, timezone.now(), *session)
    return int(found[0][0]) if found else None


@transaction.atomic
def command_line() -> int:
    """The visitor that commands act as. No secret has its digest, so no request can be that visitor."""
    found = Credential.objects.filter(digest__startswith=f"{COMMAND_LINE} ").first()
    found = found or Credential.objects.create(
        visitor=Visitor.objects.create(), kind=TOKEN, digest=f"{COMMAND_LINE} {secrets.token_hex(16)}"
    )
    Visitor.objects.filter(pk=found.visitor_id).update(seen=timezone.now())
    return found.visitor_id


def command_line_key(visitor: int) -> str:
    """A name for the command line's visitor that no other will have. A restore can reuse its number."""
    found = Credential.objects.get(visitor_id=visitor, digest__startswith=f"{COMMAND_LINE} ")
    return found.digest.removeprefix(f"{COMMAND_LINE} ")


def command_line_with_key(key: str) -> int | None:
    """The visitor with this key. A bare number counts only for one that release 0.1 made for a command."""
    if key.isdecimal() and len(key) < 19:
        found = Credential.objects.filter(digest=COMMAND_LINE, visitor_id=int(key))
    else:
        found = Credential.objects.filter(digest=f"{COMMAND_LINE} {key}")
    return found.values_list("visitor_id", flat=True).first()


def revoke_tokens(visitor: int) -> int:
    """Delete all the visitor's tokens, and return how many there were."""
    return Credential.objects.filter(visitor_id=visitor, kind=TOKEN).delete()[0]


def count_tokens(visitor: int) -> int:
    return Credential.objects.filter(visitor_id=visitor, kind=TOKEN).count()


def digest_of(secret: str) -> str:
    # The secret is long and random, so a slow password hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
