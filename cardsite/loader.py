"""What a new server process runs first.

A spawned process imports this before Django is set up, so it must import nothing of the site's at the top.
"""

import multiprocessing
import os
import pkgutil
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any


def load(target: str) -> Any:
    """The application that `module:name` names."""
    threading.Thread(target=_follow_parent, daemon=True).start()
    return pkgutil.resolve_name(target)


def _follow_parent() -> None:
    """A killed server cannot stop its processes, and they would keep the port."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def load_on_core(core: int, load_application: Callable[[], Any]) -> Any:
    if sys.platform == "linux":
        with suppress(OSError):  # Some containers do not allow it.
            os.sched_setaffinity(0, {core})
    return load_application()
