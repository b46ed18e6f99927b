"""The whole of the shark's training. Charts lead to flops, the flops show what hands are worth, and
that gives better charts. It starts from equity alone. Last, the shark watches itself, to learn sound habits.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import product, starmap
from pathlib import Path
from typing import Any

import numpy as np

from games.kit.jit import cores
from games.poker.bots.habits.model import SOUND_HABITS
from games.poker.bots.shark.multiway.kernels import Learnt
from games.poker.bots.shark.preflop import charts, gains
from games.poker.bots.shark.preflop.charts import Table
from games.poker.bots.shark.training import habits, selfplay
from games.poker.bots.shark.training.trainer import Trainer
from games.poker.equity.combos import Floats

Tick = Callable[[int], object]

ROUNDS = (0.1, 0.2, 1.0)
"""Each one's share of `flops`."""
PRACTICE_TABLES = (Table(6, 100), Table(6, 25), Table(6, 200), Table(2, 100), Table(2, 15))
"""Between them they reach flops at every depth of stack."""
CHECKPOINT_EVERY = 200


@dataclass(frozen=True)
class TrainingPlan:
    iterations: int
    flops: int
    """For each depth of stack. As many hands are watched."""
    checkpoints: Path

    @property
    def steps(self) -> int:
        practice = len(ROUNDS) * sum(self._length(table, final=False) for table in PRACTICE_TABLES)
        solves = len(gains.ROOMS) * sum(self._flops(number) for number in range(len(ROUNDS)))
        return practice + solves + sum(self._length(table, final=True) for table in _tables()) + self.flops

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
            list(pool.map(partial(self._write_chart, into, models, tick), _tables()))
        self._write_habits(into, tick)
        for path in self.checkpoints.glob("*.npz"):
            path.unlink()

    def _write_chart(self, into: Path, models: Floats, tick: Tick, table: Table) -> None:
        self._train(len(ROUNDS), models, tick, table).chart().save(into / table.file_name)

    def _write_habits(self, into: Path, tick: Tick) -> None:
        """It watches the shark that is installed, which has the new charts unless they went elsewhere."""

        def lessons() -> Iterator[habits.Lesson]:
            for number in range(self.flops):
                yield from habits.lessons(number)
                tick(1)

        np.savez_compressed(into / SOUND_HABITS.name, **habits.fit(lessons())._asdict())

    def _train(self, number: int, models: Floats, tick: Tick, table: Table) -> Trainer:
        trainer = Trainer(table, models)
        path = self._path(number, *table)
        if path.exists():
            saved = np.load(path)
            trainer.learnt = Learnt(*(saved[name] for name in Learnt._fields))
            trainer.steps = int(saved["steps"])
            tick(trainer.steps)
        length = self._length(table, final=number == len(ROUNDS))
        for step in trainer.run(length):
            tick(1)
            if step % CHECKPOINT_EVERY == 0 or step == length:
                _save(path, **trainer.learnt._asdict(), steps=step)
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
        return (self.iterations if final else self.iterations // 3 + 1) * (5 if table.players == 2 else 1)

    def _flops(self, number: int) -> int:
        return max(round(ROUNDS[number] * self.flops), 1)

    def _path(self, *parts: int) -> Path:
        return self.checkpoints / f"{'-'.join(map(str, (self.iterations, self.flops, *parts)))}.npz"


def _tables() -> list[Table]:
    """The slowest first."""
    return list(starmap(Table, product(charts.TABLES[::-1], charts.DEPTHS[::-1], (False, True))))


def _save(path: Path, **arrays: Any) -> None:
    draft = path.with_suffix(".draft.npz")
    np.savez(draft, **arrays)
    draft.replace(path)
