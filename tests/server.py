"""A real `cardsite serve` on a free port, for tests and benchmarks."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

CARDSITE = Path(sys.executable).with_name("cardsite")
fetch = build_opener(ProxyHandler({})).open


@dataclass
class Server:
    process: subprocess.Popen
    port: int
    log: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def get(self, path):
        with fetch(self.url + path, timeout=30) as response:
            return response.read().decode()


class Visitor:
    """Posts forms with cookies of its own."""

    def __init__(self, server):
        self.server = server
        self.open = build_opener(ProxyHandler({}), HTTPCookieProcessor()).open
        self.csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)', self.get("/token/"))[1]

    def get(self, path):
        with self.open(self.server.url + path, timeout=30) as response:
            return response.read().decode()

    def token(self):
        body = urlencode({"csrfmiddlewaretoken": self.csrf}).encode()
        with self.open(self.server.url + "/token/", body, timeout=30) as response:
            return re.search(r'value="([\w-]{43})"', response.read().decode())[1]

    def post(self, path, fields):
        """The path that it ends up at."""
        body = urlencode({"csrfmiddlewaretoken": self.csrf, **fields}, doseq=True).encode()
        with self.open(self.server.url + path, body, timeout=30) as response:
            return response.url.removeprefix(self.server.url)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(data_dir, *, own_kernels=False):
    """Unless it has its own, a server uses the kernels that this process has compiled."""
    dropped = {"DJANGO_SETTINGS_MODULE", "DATABASE_URL", "PYTHONPATH", "DJANGO_ALLOW_ASYNC_UNSAFE"}
    if own_kernels:
        dropped.add("NUMBA_CACHE_DIR")
    kept = {name: value for name, value in os.environ.items() if name not in dropped}
    return kept | {"CARDSITE_DATA_DIR": str(data_dir)}


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return value


@contextmanager
def serving(data_dir, *, command=(CARDSITE,), port=None, own_kernels=False):
    port = port or free_port()
    log = Path(data_dir) / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=data_dir,
            env=environment(data_dir, own_kernels=own_kernels),
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    server = Server(process, port, log)

    def ready():
        assert process.poll() is None, log.read_text()
        try:
            return server.get("/healthz")
        except OSError:
            return False

    try:
        wait_for(ready)
        yield server
    finally:
        process.terminate()
        process.wait(30)
