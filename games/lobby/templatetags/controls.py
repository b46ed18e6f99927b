"""Small helpers for forms and lists."""

from collections.abc import Mapping
from functools import lru_cache

from django import template
from django.http import HttpRequest
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from games.kit.errors import InvalidInput
from games.kit.words import upper_first
from games.lobby.registry import game_choices

register = template.Library()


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
