from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import BaseCommand

from cardsite.compiler import compile_here
from games.kit.processes import follow_pipe
from games.lobby.registry import all_games, game_choices, game_named


class Command(BaseCommand):
    help = "Compile the kernels into the data folder. `serve` does this by itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("game", nargs="?", choices=list(game_choices()), help="default: every game")
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, game: str | None, supervised: bool, **options: Any) -> None:
        if supervised:
            follow_pipe()
        for each in [game_named(game)] if game else all_games():
            compile_here(each)
