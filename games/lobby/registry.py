"""How a game joins the site: its app's config is a `Game`, and its name is in `settings.GAMES`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from django.apps import AppConfig, apps
from django.urls import reverse
from django.utils.module_loading import import_string

from games.lobby.live.records import Dealer

if TYPE_CHECKING:
    from games.lobby.keeping import Keeper


@dataclass
class Tool:
    """An entry in the navigation and on the home page."""

    name: str
    about: str
    routes: Sequence[str]
    """The names of its pages' routes. The first is where it starts."""
    arguments: Sequence[object] = ()
    short: str = ""
    """For the navigation, where the name is too long."""

    @cached_property
    def url(self) -> str:
        return reverse(self.routes[0], args=self.arguments)


class Game(AppConfig):
    """docs/architecture.md lists the modules and templates that a game supplies beside this."""

    default = False

    short_name: str
    tools: Sequence[Tool]
    styles: Sequence[str] = ()
    admin_styles: Sequence[str] = ()
    kinds: Sequence[str]
    """Of saved game."""
    unlisted_kinds: Sequence[str] = ()
    """Kinds of saved game that are too many for the shared list, and have a list of their own."""
    upload_limits: Mapping[str, int] = {}
    """In bytes, for each route that takes files."""
    keeper_class = "games.lobby.keeping.Keeper"
    keeps_scores = False
    """Whether to list best and average scores by name."""
    scripts: Sequence[str] = ()
    winning_hands: Mapping[str, str] = {}
    """What `winning_hand` may hold in this game's saved games, each with its label."""

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        """Calls that compile or load each kernel, by what to call it while it compiles."""
        return {}

    def part(self, path: str) -> Any:
        """Something that the game supplies, by its dotted path inside the app."""
        return import_string(f"{self.name}.{path}")

    @cached_property
    def dealer(self) -> Dealer:
        dealer: Dealer = self.part("dealer.Dealer")()
        return dealer

    @cached_property
    def keeper(self) -> "Keeper":
        keeper: Keeper = import_string(self.keeper_class)()
        return keeper


def all_games() -> list[Game]:
    return [app for app in apps.get_app_configs() if isinstance(app, Game)]


def game_named(label: str) -> Game:
    return next(game for game in all_games() if game.label == label)


def game_choices() -> dict[str, str]:
    return {game.label: str(game.verbose_name) for game in all_games()}


def winning_hand_choices() -> dict[str, str]:
    return {slug: label for game in all_games() for slug, label in game.winning_hands.items()}
