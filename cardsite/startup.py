"""Work done before the first request, so that no request waits for it."""

import gc
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from django.conf import settings
from django.urls import reverse
from numba.core import event

from cardsite import assets
from games.lobby.registry import Game, all_games
from games.lobby.throttling import gate


class _Announcer(event.Listener):  # type: ignore[misc]
    """Speaks only if Numba really compiles, which it does not when its cache has the kernel."""

    def __init__(self, what: str) -> None:
        self.what = what
        self.announced = False

    def on_start(self, compiling: Any) -> None:
        if not self.announced:
            print(f"Compiling {self.what} for this processor (first start only)...", flush=True)
            self.announced = True

    def on_end(self, compiling: Any) -> None:
        pass


def warm_up(game: Game) -> None:
    for what, call in game.warm_ups.items():
        with event.install_listener("numba:compile", _Announcer(what)):
            call()


def compile_apart() -> None:
    """The first time, compile each game in a process of its own. The compiler's memory goes with it."""
    done = Path(os.environ["NUMBA_CACHE_DIR"]) / "compiled"
    if not done.exists():
        command = [sys.executable, "-P", "-m", "cardsite", "compile"]
        compilers = [subprocess.Popen([*command, game.label]) for game in all_games()]
        if not any([compiler.wait() for compiler in compilers]):  # noqa: C419 - it must wait for all.
            done.touch()


def prepare() -> None:
    gate.share_interpreter()
    if not settings.DEBUG:
        assets.collect_if_changed()
    for game in all_games():
        warm_up(game)
    reverse("home")  # Imports every view.
    # Numba and Django leave so many lasting objects that looking through them stops every thread for 0.2 s.
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000)  # Nearly all of a request's objects are gone before the collector looks.
