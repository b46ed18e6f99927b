"""Stored formats have versions. A release reads its own and all earlier ones."""

from games.kit.errors import InvalidInput


class NewerFormat(InvalidInput):
    """Something that a later release stored."""


def require_readable(version: int, *, newest: int, what: str) -> None:
    """Refuse a version later than `newest`. `what` starts the sentence, as in `This hand`."""
    if version > newest:
        message = f"{what} was stored by a newer release of Cardsite (format {version}). Upgrade to open it."
        raise NewerFormat(message, code="newer_format")
