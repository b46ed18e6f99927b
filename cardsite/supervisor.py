"""Keeps a worker running beside the server."""

import subprocess
import sys
import threading


class Supervisor:
    def __init__(self) -> None:
        self._stopping = threading.Event()
        self._worker: subprocess.Popen[bytes] | None = None

    def start(self) -> None:
        threading.Thread(target=self._keep_running, daemon=True).start()

    def stop(self) -> None:
        self._stopping.set()
        if self._worker:
            self._worker.kill()  # A run loses at most the chunk in hand.

    def _keep_running(self) -> None:
        command = [sys.executable, "-P", "-m", "cardsite", "worker", "--supervised"]
        while not self._stopping.is_set():
            with subprocess.Popen(command, stdin=subprocess.PIPE) as self._worker:
                self._worker.wait()
            if not self._stopping.wait(1):
                print("The background worker stopped. Starting it again.", file=sys.stderr, flush=True)
