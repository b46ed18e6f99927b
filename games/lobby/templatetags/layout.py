"""The parts of the base layout that come from the registered games."""

from functools import cache
from typing import Any

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.lobby.registry import all_games

register = template.Library()


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> SafeString:
    match = getattr(context.get("request"), "resolver_match", None)
    route = match.view_name if match else ""
    label = getattr(context.get("live") or context.get("run"), "game", route.partition(":")[0])
    here = next((game for game in all_games() if game.label == label), None)
    return _fixed("components/navigation.html", route=route, here=here)


@register.simple_tag
def fixed(name: str) -> SafeString:
    """Include a template that is the same for every visitor."""
    return _fixed(name)


def _render(name: str, **context: Any) -> SafeString:
    return render_to_string(name, {"games": all_games(), **context})


_fixed = _render if settings.DEBUG else cache(_render)
