"""The supervised worker, in real processes."""

import sqlite3
import subprocess
from contextlib import closing

import psutil
import pytest

from tests.server import CARDSITE, Visitor, environment, serving, wait_for

pytestmark = pytest.mark.slow

GAMES = 150_000


def worker_of(server):
    children = psutil.Process(server.process.pid).children()
    return next((each for each in children if each.status() != "zombie" and "worker" in each.cmdline()), None)


def test_a_run_survives_its_worker_and_its_server_being_killed(tmp_path):
    def done():
        with closing(sqlite3.connect(tmp_path / "cardsite.sqlite3")) as database:
            return database.execute("SELECT done FROM lobby_run").fetchone()[0]

    war = {"deck": "standard", "ties": "war", "winnings": "hand", "games": GAMES, "seed": 4}
    with serving(tmp_path) as server:
        run = Visitor(server).post("/highcard/simulate/", war).split("/")[-2]
        before = wait_for(done)
        worker_of(server).kill()
        wait_for(lambda: done() > before + 1000 and worker_of(server))
        worker = worker_of(server)
        server.process.kill()
        wait_for(lambda: not worker.is_running() or worker.status() == "zombie", 20)
    assert done() < GAMES

    command = [CARDSITE, "simulate", "--preset=war", f"--games={GAMES}", "--seed=4", "--csv=whole.csv", "-v0"]
    with serving(tmp_path) as server:
        subprocess.run(command, env=environment(tmp_path), cwd=tmp_path, check=True, capture_output=True)
        wait_for(lambda: done() == GAMES)
        assert (
            server.get(f"/highcard/simulate/{run}/totals.csv").encode()
            == (tmp_path / "whole.csv").read_bytes()
        )
