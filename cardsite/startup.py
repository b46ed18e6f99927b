"""Work done before the first request, so that no request waits for it."""

from typing import Any

from django.conf import settings
from django.urls import reverse
from numba.core import event

from cardsite import assets
from games.lobby.registry import all_games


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


def prepare() -> None:
    if not settings.DEBUG:
        assets.collect_if_changed()
    for game in all_games():
        for what, warm_up in game.warm_ups.items():
            with event.install_listener("numba:compile", _Announcer(what)):
                warm_up()
    reverse("home")  # Imports every view.
