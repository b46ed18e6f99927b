"""Many sockets, and sockets that do not read."""

import asyncio
import re
import resource
import socket
from contextlib import ExitStack

import pytest
from websockets.asyncio.client import connect
from websockets.exceptions import InvalidStatus

from tests.push.listening import bet, heads_up, listen
from tests.server import Program, command_after, serving, wait_for

pytestmark = pytest.mark.slow


def test_a_server_holds_two_thousand_sockets(server):
    first, _, table = heads_up(server)
    ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, ceiling), ceiling))

    async def crowd():
        sockets = []
        for _ in range(20):
            address = f"ws://127.0.0.1:{server.port}/api/v1/play/{table}/socket"
            sockets += await asyncio.gather(
                *(connect(address, proxy=None, open_timeout=60) for _ in range(100))
            )
        before = {await each.recv() for each in sockets}
        bet(first, table, "call")
        after = [await each.recv() for each in sockets]
        await asyncio.gather(*(each.close() for each in sockets))
        return before, after

    before, after = asyncio.run(asyncio.wait_for(crowd(), 240))
    assert len(after) == 2000
    assert all('"kind":"call"' in message for message in after)
    assert not any('"kind":"call"' in message for message in before)


def test_a_reader_that_has_stopped_holds_up_nobody_and_then_skips_to_the_latest(server):
    first, second, table = heads_up(server)
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    narrow.connect(("127.0.0.1", server.port))
    with listen(first, table, sock=narrow, max_queue=1) as stalled, listen(second, table) as reading:
        for number in range(300):  # Each message soon holds 40 KB of chat, so the buffers fill.
            version = first.send(f"play/{table}/chat", text=f"{number} {'🂡' * 190}")["version"]
            assert reading.reaching(version)["version"] == version
        versions = [stalled.next()["version"]]
        while versions[-1] < version:
            versions.append(stalled.next()["version"])
    assert versions == sorted(set(versions))
    assert len(versions) < 300


def test_spectators_cannot_crowd_out_the_players(tmp_path):
    lower = """
import django, os
os.environ["DJANGO_SETTINGS_MODULE"] = "cardsite.settings"
django.setup()
from cardsite import sockets
sockets.MOST_SPECTATORS, sockets.MOST_FROM_AN_ADDRESS = 2, 3
"""

    def why_refused(program):
        try:
            listen(program, table).connection.close()
        except InvalidStatus as refused:
            return f"{refused.response.status_code}: {refused.response.body.decode()}"
        return ""

    with serving(tmp_path, command=command_after(lower)) as server:
        first, second, table = heads_up(server)
        with ExitStack() as sockets:
            for _ in range(2):
                sockets.enter_context(listen(Program(server), table))
            assert re.match("429: .*2 sockets to this game", why_refused(Program(server)))
            assert sockets.enter_context(listen(first, table)).next()["view"]["your_turn"]
            assert "3 sockets from your network" in why_refused(second)
        wait_for(lambda: not why_refused(Program(server)), 10)
