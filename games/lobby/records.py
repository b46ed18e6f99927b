"""The plain values that every part of the lobby shares. Migrations name `new_id` by this path."""

import secrets
from collections.abc import Mapping
from typing import Any

Json = Mapping[str, Any]

LONGEST_TITLE = 100
LONGEST_CHAT_LINE = 200
LONGEST_CLUB_NAME = 60
LONGEST_REASON = 200


def new_id() -> str:
    """An address that cannot be guessed."""
    return secrets.token_urlsafe(16)
