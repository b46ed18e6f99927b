"""Plain SQL for the few reads that every open table makes, since building a query costs far more than it."""

from datetime import UTC, datetime
from typing import Any

from django.db import connection


def rows(sql: str, *values: str | int) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        return [tuple(map(_aware, row)) for row in cursor.execute(sql, values).fetchall()]


def _aware(value: object) -> object:
    """SQLite keeps no time zone."""
    return value.replace(tzinfo=UTC) if isinstance(value, datetime) and not value.tzinfo else value
