"""The real command, in a process of its own."""

import re
import socket
import subprocess
from urllib.request import Request

import pytest

from tests.server import CARDSITE, environment, fetch, serving_unprepared, wait_for

pytestmark = pytest.mark.slow


def port_is_free(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) != 0


def test_it_serves_refuses_a_busy_port_and_starts_again_after_a_kill(tmp_path):
    with serving_unprepared(tmp_path) as server:
        assert f"Cardsite is at {server.url}/" in server.log.read_text()
        assert (tmp_path / "secret-key").stat().st_mode & 0o077 == 0
        key = (tmp_path / "secret-key").read_text()

        style = re.search(r"/static/css/base\.\w+\.css", server.get("/"))[0]
        with fetch(Request(server.url + style, headers={"Accept-Encoding": "gzip"})) as response:
            assert response.headers["Content-Encoding"] == "gzip"
            assert "immutable" in response.headers["Cache-Control"]

        command = [CARDSITE, "serve", "--port", str(server.port)]
        second = subprocess.run(
            command, env=environment(tmp_path), capture_output=True, text=True, timeout=60
        )
        assert "Try another --port" in second.stderr

        server.process.kill()
        wait_for(lambda: port_is_free(server.port), 20)

    with serving_unprepared(tmp_path, port=server.port) as again:
        assert "Compiling" not in again.log.read_text()
        assert (tmp_path / "secret-key").read_text() == key
