"""Reading an import's pieces. For a large one, other processes read ahead while this one stores."""

import multiprocessing
import threading
from collections.abc import Sequence
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from typing import NamedTuple

from games.kit.jit import cores
from games.kit.processes import serve_parent
from games.poker.histories import Skipped
from games.poker.records import Import
from games.poker.repository import imports
from games.poker.repository.codecs.rows import ReadHand, read_parts

LEAST_FOR_READERS = 10_000
"""In hands. Fewer are read before the processes would have paid for their start."""
MOST_READERS = 3
"""One process stores all that they read, and cannot keep up with more."""
PIECES_AHEAD = 8
IDLE_SECONDS = 10


class ReadPiece(NamedTuple):
    number: int
    hands: Sequence[ReadHand | Skipped]


def next_read(batch: Import) -> ReadPiece | None:
    """The import's first piece. It is given again until it has been stored."""
    if batch.unread >= LEAST_FOR_READERS and cores() > 1:
        return READERS.next_read(batch)
    return _read_here(batch)


def _read_here(batch: Import) -> ReadPiece | None:
    for piece in imports.pieces(imports.next_pieces(batch.id, 1)):
        return ReadPiece(piece.number, read_parts(piece.parts, imports.names_of(batch.visitor)))
    return None


class Readers:
    """The processes. They start when they are needed, and end when they have been idle for a while."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._pool: ProcessPoolExecutor | None = None
        self._ahead: dict[str, dict[int, Future[list[ReadHand | Skipped]]]] = {}
        """By import, and then by piece."""
        self._idle: threading.Timer | None = None

    def next_read(self, batch: Import) -> ReadPiece | None:
        numbers = imports.next_pieces(batch.id, PIECES_AHEAD)
        with self._lock:
            pool = self._started()
            ahead = {
                number: each for number, each in self._ahead.get(batch.id, {}).items() if number in numbers
            }
            self._ahead[batch.id], names = ahead, imports.names_of(batch.visitor)
            try:
                for piece in imports.pieces([number for number in numbers if number not in ahead]):
                    ahead[piece.number] = pool.submit(read_parts, piece.parts, names)
                return ReadPiece(min(ahead), ahead[min(ahead)].result()) if ahead else None
            except BrokenExecutor:  # One was killed, as when the service stops. The import must not fail.
                self.stop()
        return _read_here(batch)

    def stop(self) -> None:
        with self._lock:
            if self._pool:
                self._pool.shutdown(cancel_futures=True)
            self._pool, self._ahead = None, {}

    def _started(self) -> ProcessPoolExecutor:
        if self._idle:
            self._idle.cancel()
        self._idle = threading.Timer(IDLE_SECONDS, self.stop)
        self._idle.daemon = True
        self._idle.start()
        # A fork would copy this process's threads and its connection to the database.
        spawn = multiprocessing.get_context("spawn")
        self._pool = self._pool or ProcessPoolExecutor(min(cores(), MOST_READERS), spawn, serve_parent)
        return self._pool


READERS = Readers()
