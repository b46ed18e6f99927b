"""A real `cardsite serve` on a free port, for tests and benchmarks."""

import atexit
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from http.client import HTTPConnection
from http.cookiejar import CookieJar
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

CARDSITE = Path(sys.executable).with_name("cardsite")
WSGI_SERVER = [CARDSITE.with_name("granian"), "--interface=wsgi", "cardsite.wsgi:application"]
PREPARE = """
from django.core.management import call_command
from cardsite.assets import collect_if_changed

call_command("migrate", verbosity=0)
collect_if_changed()
"""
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

    def answers(self, path):
        assert self.process.poll() is None, self.log.read_text()
        try:
            return self.get(path)
        except OSError:
            return False


class Visitor:
    """Posts forms with cookies of its own."""

    def __init__(self, server):
        self.server = server
        self.cookies = CookieJar()
        self.open = build_opener(ProxyHandler({}), HTTPCookieProcessor(self.cookies)).open
        self.get("/token/")

    @property
    def csrf(self):
        return next(cookie.value for cookie in self.cookies if cookie.name == "csrftoken")

    def milliseconds(self, path):
        began = time.perf_counter()
        self.get(path)
        return 1000 * (time.perf_counter() - began)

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


class Program:
    """Calls the API."""

    def __init__(self, server, token=None):
        self.server, self.token = server, token

    def with_token(self):
        self.token = self.send("tokens")["token"]
        return self

    def request(self, method, path, body=None, headers=None):
        with closing(HTTPConnection("127.0.0.1", self.server.port, timeout=30)) as connection:
            sent = {"Authorization": f"Bearer {self.token}"} if self.token else {}
            connection.request(method, path, body and json.dumps(body), sent | (headers or {}))
            answer = connection.getresponse()
            answer.body = answer.read().decode()
        return answer

    def get(self, route):
        return self._json("GET", route, None)

    def send(self, route, **body):
        return self._json("POST", route, body or None)

    def _json(self, method, route, body):
        answer = self.request(method, f"/api/v1/{route}", body)
        assert answer.status < 300, answer.body
        return json.loads(answer.body)


def command_after(setup):
    """The `cardsite` command, with some Python run first in its process."""
    return [sys.executable, "-c", f"{setup}\nfrom cardsite.cli import main\nmain()"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def environment(data_dir, *, own_kernels=False):
    """Unless it has its own, a server uses the kernels that this process has compiled."""
    dropped = {"DJANGO_SETTINGS_MODULE", "DATABASE_URL", "PYTHONPATH", "DJANGO_ALLOW_ASYNC_UNSAFE"}
    dropped.add("PYTHONDONTWRITEBYTECODE")  # Or every start would compile the site's source again.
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


@cache
def _prepared():
    """A migrated database and collected static files. Each test run makes its own, so none is stale."""
    folder = Path(tempfile.mkdtemp(prefix="cardsite-prepared-"))
    atexit.register(shutil.rmtree, folder)
    subprocess.run([CARDSITE, "shell", "-v0", "--command", PREPARE], env=environment(folder), check=True)
    return folder


def serving(data_dir, *, command=(CARDSITE,), port=None, own_kernels=False, **settings):
    """To start sooner, it is given a copy of what its folder lacks, unless it has its own kernels."""
    static, database = Path(data_dir, "static"), Path(data_dir, "cardsite.sqlite3")
    if not own_kernels:
        if not any(static.glob("*")):
            shutil.copytree(_prepared() / static.name, static, dirs_exist_ok=True)
        if not database.exists() and not settings.get("DATABASE_URL"):
            shutil.copy(_prepared() / database.name, database)
    return serving_unprepared(data_dir, command=command, port=port, own_kernels=own_kernels, **settings)


@contextmanager
def serving_unprepared(
    data_dir, *, command=(CARDSITE,), port=None, own_kernels=False, until="/healthz", **settings
):
    """A server that does all its own setting up, for tests of how it starts."""
    port = port or free_port()
    log = Path(data_dir) / "server.log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, "--port", str(port)],
            cwd=data_dir,
            env=environment(data_dir, own_kernels=own_kernels) | settings,
            start_new_session=True,
            stdout=output,
            stderr=subprocess.STDOUT,
        )
    server = Server(process, port, log)

    try:
        wait_for(lambda: server.answers(until), 600)  # A first start compiles, perhaps beside others that do.
        yield server
    finally:
        process.terminate()
        process.wait(30)
