"""Plain SQL for the few queries that every move makes, since building a query costs far more than it."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from django.db import connection

Value = str | int | datetime | None


def rows(sql: str, *values: Value) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        return [_aware(row) for row in cursor.execute(sql, _adapted(values)).fetchall()]


def write(sql: str, *values: Value) -> int:
    """The number of rows that it changed."""
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(values))
        return int(cursor.rowcount)


def insert(sql: str, *values: Value) -> int:
    """The new row's id. It is for SQLite alone."""
    with connection.cursor() as cursor:
        cursor.execute(sql, _adapted(values))
        return int(cursor.lastrowid)


def _adapted(values: Iterable[Value]) -> list[Any]:
    return [
        connection.ops.adapt_datetimefield_value(each) if type(each) is datetime else each for each in values
    ]


def _aware(row: tuple[Any, ...]) -> tuple[Any, ...]:
    """SQLite keeps no time zone."""
    if datetime not in map(type, row):
        return row
    return tuple(
        each.replace(tzinfo=UTC) if type(each) is datetime and not each.tzinfo else each for each in row
    )
