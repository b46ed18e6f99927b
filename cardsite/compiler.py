"""Compiling the kernels, once for each data folder, and loading them at every start."""

import gc
import hashlib
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from django.core.files import locks
from django.utils.text import slugify
from llvmlite import binding
from numba.core import event

from cardsite.datadir import kernel_sources
from games.lobby import compiling
from games.lobby.errors import Busy
from games.lobby.registry import Game, all_games

LOOK_SECONDS = 0.1

_loaded = set[str]()


class _Announcer(event.Listener):  # type: ignore[misc]
    """Speaks only if Numba really compiles, which it does not when its cache has the kernel."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.announced = False

    def on_start(self, started: Any) -> None:
        if not self.announced:
            print(f"Compiling {self.what} for this processor (first start only)...", flush=True)
            self.announced = True

    def on_end(self, ended: Any) -> None:
        pass


def compile_here(game: Game) -> None:
    """Load a game's kernels into this process, and compile those that the cache lacks."""
    for what, call in game.warm_ups.items():
        with event.install_listener("numba:compile", _Announcer(what)):
            call()
        if not _mark(game, what).exists():
            _mark(game, what).touch()
    _loaded.add(game.label)


def is_compiled() -> bool:
    return all(_mark(game, what).exists() for game in all_games() for what in game.warm_ups)


def load() -> None:
    """Load every kernel, however long it takes."""
    for game in _not_loaded():
        compile_here(game)
    _freeze()


def load_in_background() -> None:
    """Return at once. `compiling.pending` then tells which kernels are still to come."""
    compiling.pending.update({game.label: list(game.warm_ups) for game in _not_loaded()})
    for game in _not_loaded():
        threading.Thread(target=_load_as_compiled, args=[game], name="compiler", daemon=True).start()


def _not_loaded() -> list[Game]:
    return [game for game in all_games() if game.label not in _loaded]


def _load_as_compiled(game: Game) -> None:
    try:
        for what in _compiled_apart(game):
            _insist(game.warm_ups[what])
            compiling.pending[game.label] = compiling.pending[game.label][1:]
    finally:
        compiling.pending[game.label] = []  # After a fault, requests compile what they need.
    if compiling.is_ready():
        _freeze()
        print("Every tool is ready.", flush=True)


def _insist(call: Callable[[], object]) -> None:
    """Visitors who are already here may have filled the gate."""
    while True:
        with suppress(Busy):
            call()
            return
        time.sleep(LOOK_SECONDS)


def _compiled_apart(game: Game) -> Iterator[str]:
    """Each of the game's `warm_ups`, once another process has compiled it, or has died trying.

    The compiler's memory goes with that process. Of several servers, the one with the lock starts it.
    """
    command = [sys.executable, "-P", "-m", "cardsite", "compile", game.label, "--supervised"]
    compiler = None
    with ExitStack() as stack:
        lock = stack.enter_context((_marks() / f"{game.label}.lock").open("wb"))
        for what in game.warm_ups:
            while not _mark(game, what).exists() and (not compiler or compiler.poll() is None):
                if not compiler and locks.lock(lock, locks.LOCK_EX | locks.LOCK_NB):
                    started = subprocess.Popen(command, stdin=subprocess.PIPE, start_new_session=True)
                    compiler = stack.enter_context(started)
                time.sleep(LOOK_SECONDS)
            yield what


def _mark(game: Game, what: str) -> Path:
    """The file that says that this is in the cache."""
    return _marks() / slugify(f"{game.label} {what}")


@cache
def _marks() -> Path:
    """A folder named for all that makes Numba compile again."""
    sources = [(path, path.stat().st_mtime) for path in kernel_sources()]
    tools = (sys.version, numba.__version__, binding.get_host_cpu_name())
    digest = hashlib.sha256(repr((sources, tools)).encode()).hexdigest()
    folder = Path(os.environ["NUMBA_CACHE_DIR"]) / f"compiled-{digest[:12]}"
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _freeze() -> None:
    """Numba and Django leave so many lasting objects that looking through them stops every thread."""
    gc.collect()
    gc.freeze()
