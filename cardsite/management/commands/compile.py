from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from cardsite.startup import warm_up
from games.lobby.registry import game_choices, game_named


class Command(BaseCommand):
    help = "Compile a game's kernels into the data folder. `serve` does this by itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", choices=list(game_choices()))

    def handle(self, *args: Any, game: str, **options: Any) -> None:
        warm_up(game_named(game))
