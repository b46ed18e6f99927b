"""Processes that must not outlive the one that started them."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable


def follow_parent(tidy_up: Callable[[], None] = lambda: None) -> None:
    """End this process when its parent ends. One that is killed cannot stop its children."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            tidy_up()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def serve_parent(tidy_up: Callable[[], None] = lambda: None) -> None:
    """For a process of a pool. Ctrl-C reaches it too, and is the parent's to answer."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    follow_parent(tidy_up)


def follow_pipe() -> None:
    """End this process when its standard input closes, as a pipe does however its parent ends."""
    # On Windows, a child that inherits a pipe which is being read hangs as it starts.
    pipe = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(pipe, 1)
        os._exit(0)

    threading.Thread(target=wait, daemon=True).start()
