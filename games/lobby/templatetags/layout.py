"""The parts of the base layout that come from the registered games."""

from functools import cache
from typing import NamedTuple

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.lobby.registry import Game, Group, Tool, all_games, tools_by_game

register = template.Library()

ACCOUNT_ROUTES = {"account", "sign-in", "sign-up", "password", "erase", "token"}


class Menu(NamedTuple):
    group: Group
    games: list[tuple[Game, list[Tool]]]
    is_current: bool


@register.simple_tag(takes_context=True)
def navigation(context: template.Context) -> SafeString:
    match = getattr(context.get("request"), "resolver_match", None)
    return _navigation(match.view_name if match else "")


@register.simple_tag
def fixed(name: str) -> SafeString:
    """Include a template that is the same for every visitor."""
    return _fixed(name)


def _render(name: str) -> SafeString:
    return render_to_string(name, {"games": all_games()})


def _render_navigation(route: str) -> SafeString:
    current = _group_of(route)
    menus = [Menu(group, tools_by_game(group), is_current=group is current) for group in Group]
    context = {"menus": menus, "route": route, "is_account": route in ACCOUNT_ROUTES}
    return render_to_string("components/navigation.html", context)


def _group_of(route: str) -> Group | None:
    if route == "play" or route.startswith("club"):
        return Group.PLAY
    return next((tool.group for game in all_games() for tool in game.tools if route in tool.routes), None)


_fixed = _render if settings.DEBUG else cache(_render)
_navigation = _render_navigation if settings.DEBUG else cache(_render_navigation)
