"""What a new server process runs first.

A spawned process imports this before Django is set up, so nothing at its top may need Django.
"""

import os
import pkgutil
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from games.kit.processes import follow_parent


def load(target: str) -> Any:
    """The application that `module:name` names."""
    follow_parent()  # Or it would keep the port.
    return pkgutil.resolve_name(target)


def load_on_core(core: int, load_application: Callable[[], Any]) -> Any:
    if sys.platform == "linux":
        with suppress(OSError):  # Some containers do not allow it.
            os.sched_setaffinity(0, {core})
    return load_application()
