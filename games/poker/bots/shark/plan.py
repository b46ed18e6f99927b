"""The whole of the shark's training. Charts lead to flops, the flops show what hands are worth, and
that gives better charts. It starts from equity alone.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import numpy as np

from games.kit.jit import cores
from games.poker.bots.shark import charts, gains, selfplay
from games.poker.bots.shark.training import Trainer, preflop_tree
from games.poker.equity.combos import Floats

Table = tuple[int, int]
Tick = Callable[[int], object]

ROUNDS = (0.1, 0.2, 1.0)
"""Each one's share of `flops`."""
PRACTICE_TABLES = ((6, 100), (6, 25), (6, 200), (2, 100), (2, 15))
"""Between them they reach flops at every depth of stack."""
CHECKPOINT_EVERY = 50


@dataclass(frozen=True)
class TrainingPlan:
    iterations: int
    flops: int
    checkpoints: Path

    @property
    def steps(self) -> int:
        practice = len(ROUNDS) * sum(self._length(table, final=False) for table in PRACTICE_TABLES)
        solves = len(gains.ROOMS) * sum(self._flops(number) for number in range(len(ROUNDS)))
        return practice + solves + sum(self._length(table, final=True) for table in _tables())

    def run(self, into: Path, tick: Tick) -> None:
        for folder in (into, self.checkpoints):
            folder.mkdir(parents=True, exist_ok=True)
        models = gains.no_gains()
        with ThreadPoolExecutor(cores()) as pool:
            for number in range(len(ROUNDS)):
                trainers = list(pool.map(partial(self._train, number, models, tick), PRACTICE_TABLES))
                models = np.array(
                    list(pool.map(partial(self._fit, number, trainers, tick), range(len(models))))
                )
            np.save(into / charts.GAINS, models)
            finished = pool.map(partial(self._train, len(ROUNDS), models, tick), _tables())
            for table, trainer in zip(_tables(), finished, strict=True):
                charts.Chart.of(trainer.tree, trainer.strategy()).save(into / charts.file_name(*table))
        for path in self.checkpoints.glob("*.npz"):
            path.unlink()

    def _train(self, number: int, models: Floats, tick: Tick, table: Table) -> Trainer:
        trainer = Trainer(preflop_tree(*table), models)
        path = self._path(number, *table)
        if path.exists():
            saved = np.load(path)
            trainer.regrets = saved["regrets"]
            trainer.average = saved["average"]
            trainer.steps = int(saved["steps"])
            tick(trainer.steps)
        length = self._length(table, final=number == len(ROUNDS))
        for step in trainer.run(length):
            tick(1)
            if step % CHECKPOINT_EVERY == 0 or step == length:
                _save(path, regrets=trainer.regrets, average=trainer.average, steps=step)
        return trainer

    def _fit(self, number: int, trainers: list[Trainer], tick: Tick, room: int) -> Floats:
        def lessons() -> Iterator[gains.Lesson]:
            found = list(selfplay.meetings(trainers, room))
            for lesson in selfplay.lessons(found, self._flops(number), f"{number}/{room}"):
                tick(1)
                yield lesson

        if (path := self._path(number, room)).exists():
            tick(self._flops(number))
        else:
            _save(path, model=gains.fit(lessons()))
        return np.asarray(np.load(path)["model"])

    def _length(self, table: Table, *, final: bool) -> int:
        return (self.iterations if final else self.iterations // 3 + 1) * (5 if table[0] == 2 else 1)

    def _flops(self, number: int) -> int:
        return max(round(ROUNDS[number] * self.flops), 1)

    def _path(self, *parts: int) -> Path:
        return self.checkpoints / f"{'-'.join(map(str, (self.iterations, self.flops, *parts)))}.npz"


def _tables() -> list[Table]:
    """The slowest first."""
    return list(product(charts.TABLES[::-1], charts.DEPTHS[::-1]))


def _save(path: Path, **arrays: Any) -> None:
    draft = path.with_suffix(".draft.npz")
    np.savez(draft, **arrays)
    draft.replace(path)
