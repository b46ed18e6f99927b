"""How a game joins the site: its app's config is a `Game`, and its name is in `settings.GAMES`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from django.apps import AppConfig, apps
from django.urls import reverse

if TYPE_CHECKING:
    from games.lobby.live.records import GameDriver
    from games.lobby.parts import GameParts, LiveParts


class Group(StrEnum):
    """A menu of the navigation. The bar has room for no more than these."""

    PLAY = "Play"
    TOOLS = "Tools"
    STUDY = "Study"


@dataclass
class Tool:
    """An entry in the navigation and on the home page."""

    name: str
    about: str
    routes: Sequence[str]
    """The names of its pages' routes. The first is where it starts."""
    arguments: Sequence[object] = ()
    short: str = ""
    """For a tool of `Group.PLAY`, what its link says under its game's picture on the home page."""
    group: Group = Group.TOOLS
    icon: str = "cards"
    """A drawing in `static/img/icons/`."""
    needs: str = ""
    """The last of its game's `warm_ups` that its pages use, if they use any."""

    @cached_property
    def url(self) -> str:
        return reverse(self.routes[0], args=self.arguments)

    @property
    def icon_path(self) -> str:
        return f"img/icons/{self.icon}.svg"


class Game(AppConfig):
    """What a game is called and what it offers. docs/architecture.md lists its templates."""

    default = False

    short_name: str
    tint = "green"
    """The colour behind its picture and its icons: green, blue or red."""
    tools: Sequence[Tool]
    styles: Sequence[str] = ()
    admin_styles: Sequence[str] = ()
    kinds: Sequence[str]
    """Of saved game."""
    format_version: int
    """Of the saved games that it writes. A later one is refused."""
    unlisted_kinds: Sequence[str] = ()
    """Kinds of saved game that are too many for the shared list, and have a list of their own."""
    upload_limits: Mapping[str, int] = {}
    """In bytes, for each route that takes files."""
    scripts: Sequence[str] = ()
    winning_hands: Mapping[str, str] = {}
    """What `winning_hand` may hold in this game's saved games, each with its label."""

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        """Calls that compile or load the kernels, in order, each under a name for people."""
        return {}

    def tools_in(self, group: Group) -> list[Tool]:
        return [tool for tool in self.tools if tool.group is group]

    @cached_property
    def parts(self) -> "GameParts":
        return self.load_parts()

    def load_parts(self) -> "GameParts":
        """The game's code. It uses models, so it can be imported only once all the apps are loaded."""
        raise NotImplementedError


def all_games() -> list[Game]:
    return [app for app in apps.get_app_configs() if isinstance(app, Game)]


def tools_by_game(group: Group) -> list[tuple[Game, list[Tool]]]:
    """The games that have tools in this group, each with those tools."""
    return [(game, tools) for game in all_games() if (tools := game.tools_in(group))]


@cache
def game_named(label: str) -> Game:
    return next(game for game in all_games() if game.label == label)


def live_parts(label: str, kind: str) -> "LiveParts[Any]":
    parts = game_named(label).parts
    return parts.live_kinds.get(kind, parts.live)


def driver_of(label: str, kind: str) -> "GameDriver[Any]":
    return live_parts(label, kind).driver


def game_choices() -> dict[str, str]:
    return {game.label: str(game.verbose_name) for game in all_games()}


def winning_hand_choices() -> dict[str, str]:
    return {slug: label for game in all_games() for slug, label in game.winning_hands.items()}
