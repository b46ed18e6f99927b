from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.poker.bots.shark.preflop import charts
from games.poker.bots.shark.training.plan import TrainingPlan


class Command(BaseCommand):
    help = "Rebuild all that the shark has learnt. If it is stopped, it goes on from its last checkpoints."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("--iterations", type=int, default=400, help="for each chart; heads-up gets five times as many")
        add("--flops", type=int, default=2550, help="solved for each depth of stack, in the last round")
        add("--into", type=Path, default=charts.FOLDER, help="default: where the shark reads them")

    def handle(self, *args: Any, iterations: int, flops: int, into: Path, **options: Any) -> None:
        for name, count in (("iterations", iterations), ("flops", flops)):
            if count < 1:
                raise CommandError(f"--{name} must be at least 1, not {count}.")
        try:
            plan = TrainingPlan(iterations, flops, settings.DATA_DIR / "training")
            with tqdm(total=plan.steps, disable=not options["verbosity"]) as bar:
                plan.run(into, bar.update)
        except OSError as error:
            raise CommandError(error) from None
