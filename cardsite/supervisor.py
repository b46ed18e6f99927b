"""Keeps a worker running beside the server."""

import logging
import os
import subprocess
import sys
import threading

logger = logging.getLogger(__name__)


class Supervisor:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._spawning = threading.Lock()
        self._worker: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        if hasattr(os, "register_at_fork"):
            # A server process forked in the middle of Popen would keep its pipe open, and so hang it.
            lock = self._spawning
            os.register_at_fork(
                before=lock.acquire, after_in_parent=lock.release, after_in_child=lock.release
            )
        threading.Thread(target=self._keep_running, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        if self._worker:
            self._worker.kill()  # A run loses at most the chunk in hand.

    def _keep_running(self) -> None:
        command = [sys.executable, "-P", "-m", "cardsite", "worker", "--supervised"]
        while not self._stopping.is_set():
            with self._spawning:
                self._worker = subprocess.Popen(command, stdin=subprocess.PIPE)
            with self._worker:
                self._worker.wait()
            if not self._stopping.wait(1):
                # Not `print`, which raises once the terminal has gone, and would end this thread.
                logger.warning("The background worker stopped. Starting it again.")
