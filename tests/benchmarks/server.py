import statistics
import tempfile
import time
from http.client import HTTPConnection

import psutil

from games.lobby.registry import all_games
from tests.benchmarks.measure import measured
from tests.server import serving, wait_for

PAGE = "/poker/holdem/cash/dealtoriver/10"


def milliseconds(connection, path):
    began = time.perf_counter()
    connection.request("GET", path)
    response = connection.getresponse()
    response.read()
    assert response.status == 200, path
    return 1000 * (time.perf_counter() - began)


def largest_process(server):
    """After every tool has been used, the costliest at its limit."""
    for path in [
        *(tool.url for game in all_games() for tool in game.tools),
        "/poker/shuffle/?shuffles=1000000",
    ]:
        server.get(path)
    return max(child.memory_info().rss for child in psutil.Process(server.process.pid).children()) / 1e6


def run():
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        with serving(folder, own_kernels=True, until="/") as server:
            home = time.perf_counter() - began
            wait_for(lambda: server.answers("/healthz"), 600)
            compiled = time.perf_counter() - began
            memory_at_first_start = largest_process(server)

        began = time.perf_counter()
        with serving(folder, own_kernels=True) as server:
            server.get(PAGE)
            start = time.perf_counter() - began
            connection = HTTPConnection("127.0.0.1", server.port)
            first = max(milliseconds(connection, tool.url) for game in all_games() for tool in game.tools)
            pairs = [
                (milliseconds(connection, PAGE), milliseconds(connection, "/healthz")) for _ in range(2000)
            ]
            memory = largest_process(server)

    page, floor = map(statistics.median, zip(*pairs, strict=True))
    yield measured("The ten-player page over HTTP, median", page, "ms", f"`/healthz`: {floor:.2f} ms")
    yield measured("A first start, to the home page", home, "s", f"to every tool: {compiled:.0f} s")
    yield measured(
        "A later start, to every tool", start, "s", f"slowest first request to a tool: {first:.0f} ms"
    )
    yield measured("Memory of one worker", memory, "MB")
    yield measured("The same on the first start, which compiles", memory_at_first_start, "MB")
