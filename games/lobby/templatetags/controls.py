"""Small helpers for forms and lists."""

from collections.abc import Mapping, Sized
from functools import lru_cache
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.kit.errors import InvalidInput
from games.kit.words import does, mend_you, somebody_else, upper_first, whom, whose
from games.lobby.registry import game_choices

register = template.Library()
register.filter(does)
register.filter(whom)
register.filter(whose)
register.filter(somebody_else)
register.filter(mend_you)


@register.filter
def options(labels: Mapping[str, str], chosen: object) -> SafeString:
    return _options(tuple(labels.items()), chosen if chosen in labels else None)


@lru_cache(maxsize=256)
def _options(labels: tuple[tuple[str, str], ...], chosen: object) -> SafeString:
    rows = ((value, " selected" if value == chosen else "", upper_first(label)) for value, label in labels)
    return format_html_join("", '<option value="{}"{}>{}</option>', rows)


@register.filter
def invalid(error: object, field: str) -> SafeString:
    """The attributes that mark the field which an error is about."""
    blamed = isinstance(error, InvalidInput) and error.field == field
    return SafeString('aria-invalid="true" aria-describedby="error"' if blamed else "")


@register.filter
def absolute(request: HttpRequest, path: str) -> str:
    return request.build_absolute_uri(path)


@register.filter
def game_name(label: str) -> str:
    return game_choices()[label]


@register.filter
def pairs(mapping: Mapping[object, object]) -> list[tuple[object, object]]:
    """A mapping's items. A template's own `.items` would find a player who is called “items”."""
    return list(mapping.items())


@register.filter
def spare_rows(rows: Sized, most: int) -> range:
    """Without script nobody can add a row, so a form shows as many as it can take, up to ten."""
    return range(min(most - len(rows), 10))


@register.filter
def cycled(number: int, size: int) -> int:
    return number % size


@register.filter
def percent(share: float, places: int = 1) -> str:
    return f"{share:.{places}%}"


@register.filter
def at(values: Any, key: Any) -> Any:
    return values[key]
