from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum

from games.lobby.records import Json

CHUNK_SECONDS = 0.4
"""About how long a job works before it lets the next run have a turn."""
SUPERVISED = "_CARDSITE_SUPERVISED"
"""In the environment of a server that keeps a worker of its own running."""


class WorkerState(StrEnum):
    WORKING = "working"
    STARTING = "starting"
    MISSING = "missing"


class Status(StrEnum):
    RUNNING = "running"
    DONE = "done"
    CANCELLED = "cancelled"
    FAILED = "failed"


@dataclass(frozen=True)
class Progress:
    state: Json
    done: int
    total: int


Job = Callable[[Json, Json | None], Progress]
"""From a run's input and its last state, a little more progress. A chunk may be done twice after a crash."""


@dataclass(frozen=True)
class LargeJob:
    """Work with too much memory to store between chunks. Runs of its kind go one at a time, oldest first."""

    chunks: Callable[[Json, Json | None], Iterator[Progress]]
    """A generator, which stays with one worker. If that one dies, another starts it from the last state."""


@dataclass(frozen=True)
class RunRecord:
    id: str
    game: str
    kind: str
    title: str
    visitor: int
    input: Json
    state: Json | None
    done: int
    total: int
    status: Status
    step: int
    created: datetime

    @property
    def running(self) -> bool:
        return self.status is Status.RUNNING

    @property
    def percent(self) -> int:
        return 100 * self.done // max(self.total, 1)
