from argparse import ArgumentParser
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from tqdm import tqdm

from games.kit.jit import cores
from games.poker.bots import strength
from games.poker.bots.shark import charts
from games.poker.bots.shark.training import Trainer, preflop_tree

CHECKPOINT_EVERY = 50


class Command(BaseCommand):
    help = "Rebuild all that the shark has learnt. If it is stopped, it goes on from its last checkpoints."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--iterations", type=int, default=400, help="six-handed; heads-up gets five times as many"
        )
        parser.add_argument(
            "--into", type=Path, default=charts.FOLDER, help="default: where the shark reads them"
        )

    def handle(self, *args: Any, iterations: int, into: Path, **options: Any) -> None:
        checkpoints = settings.DATA_DIR / "training"
        try:
            for folder in (into, checkpoints):
                folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise CommandError(error) from None
        if iterations < 1:
            raise CommandError(f"--iterations must be at least 1, not {iterations}.")
        work = {
            table: iterations * (5 if table[0] == 2 else 1)
            for table in product(charts.TABLES[::-1], charts.DEPTHS[::-1])
        }
        strength.hand_matchups()

        def train(table: tuple[int, int]) -> None:
            trainer, saved = Trainer(preflop_tree(*table)), checkpoints / charts.file_name(*table)
            if saved.exists() and (state := np.load(saved))["regrets"].shape == trainer.regrets.shape:
                trainer.regrets, trainer.average, trainer.steps = (
                    state["regrets"],
                    state["average"],
                    int(state["steps"]),
                )
                bar.update(trainer.steps)
            for step in trainer.run(work[table]):
                bar.update()
                if step % CHECKPOINT_EVERY == 0:
                    draft = saved.with_suffix(".draft.npz")
                    np.savez(draft, regrets=trainer.regrets, average=trainer.average, steps=step)
                    draft.replace(saved)
            charts.Chart.of(trainer.tree, trainer.strategy()).save(into / charts.file_name(*table))

        with (
            tqdm(total=sum(work.values()), disable=not options["verbosity"]) as bar,
            ThreadPoolExecutor(cores()) as pool,
        ):
            list(pool.map(train, work))
        for table in work:
            (checkpoints / charts.file_name(*table)).unlink(missing_ok=True)
