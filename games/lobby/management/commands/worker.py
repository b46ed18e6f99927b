import gc
import os
from argparse import SUPPRESS, ArgumentParser
from typing import Any

from django.core.management import BaseCommand, call_command

from games.kit.processes import follow_pipe
from games.lobby.runs.worker import work


class Command(BaseCommand):
    help = "Work on background runs until stopped. `serve` starts one of these by itself."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--supervised", action="store_true", help=SUPPRESS)

    def handle(self, *args: Any, supervised: bool, **options: Any) -> None:
        if hasattr(os, "nice"):
            os.nice(10)  # Pages come first.
        if supervised:
            follow_pipe()
        else:
            call_command("migrate", interactive=False, verbosity=0)
            self.stdout.write("Waiting for background runs. Ctrl+C stops it.")
        gc.freeze()  # A long collection in the middle of a transaction would hold up every move.
        work()
