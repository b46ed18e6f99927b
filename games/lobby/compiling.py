"""Which kernels are not ready yet. A first start serves pages while it compiles them.

What needs one is turned away before it begins. Anything that slips past compiles the kernel itself, slowly.
"""

from games.lobby.errors import Busy

RETRY_AFTER_SECONDS = 3

pending: dict[str, list[str]] = {}
"""By game: the names of its `warm_ups` that are still to come, in order."""


class StillCompiling(Busy):
    def __init__(self, what: str) -> None:
        message = f"Cardsite is still compiling {what}, as it must on a first start. Try again in a minute."
        super().__init__(message, RETRY_AFTER_SECONDS)
        self.what = what


def is_ready(game: str | None = None) -> bool:
    """Whether all of a game's kernels are, or with no game all the site's."""
    return not any(pending.values()) if game is None else not pending.get(game)


def require(game: str, warm_up: str | None = None) -> None:
    """Raise `StillCompiling` unless one of a game's `warm_ups` is done, or with none named all of them."""
    to_come = pending.get(game, [])
    if to_come and warm_up in (None, *to_come):
        raise StillCompiling(to_come[0])
