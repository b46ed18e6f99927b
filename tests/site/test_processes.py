"""How the server and its worker start and stop."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.server import CARDSITE, Program, Visitor, command_after, environment, serving, wait_for
from tests.site.test_worker import worker_of

pytestmark = pytest.mark.slow


def test_it_serves_where_python_does_not_fork(tmp_path):
    """Granian also spawns where Python's own choice is `forkserver`."""
    command = command_after("import multiprocessing; multiprocessing.set_start_method('spawn')")
    with serving(tmp_path, command=command) as server:
        assert len(Program(server).send("poker/deal", players=3)["players"]) == 3
        family = psutil.Process(server.process.pid).children()
        server.process.kill()
        wait_for(lambda: not any(map(is_alive, family)), 20)
    assert "Traceback" not in server.log.read_text()


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_closing_the_terminal_stops_the_whole_site(tmp_path):
    command = command_after("import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)")
    with serving(tmp_path, command=command) as server:
        family = psutil.Process(server.process.pid).children()
        os.killpg(server.process.pid, signal.SIGHUP)
        assert server.process.wait(20) == 0
        wait_for(lambda: not any(map(is_alive, family)), 20)


def test_under_nohup_closing_the_terminal_stops_nothing(tmp_path):
    with serving(tmp_path, command=["nohup", CARDSITE]) as server:
        worker = wait_for(lambda: worker_of(server))
        os.killpg(server.process.pid, signal.SIGHUP)
        visitor = Visitor(server)
        run = visitor.post("/highcard/simulate/", {"deck": "standard", "games": 100})
        wait_for(lambda: "permanent link" in visitor.get(run))
        assert is_alive(worker)


def test_a_busy_worker_stops_when_told_to_and_its_run_goes_on_later(tmp_path):
    def sql(statement):
        with closing(sqlite3.connect(tmp_path / "cardsite.sqlite3")) as database:
            return database.execute(statement).fetchall()

    war = {"deck": "standard", "ties": "war", "winnings": "hand", "games": 10_000_000}
    with serving(tmp_path, command=[CARDSITE, "--no-worker"]) as server:
        Visitor(server).post("/highcard/simulate/", war)
    worker = subprocess.Popen([CARDSITE, "worker"], env=environment(tmp_path))
    try:
        wait_for(lambda: sql("SELECT 1 FROM lobby_run WHERE step > 0"))
        wait_for(lambda: sql("SELECT 1 FROM django_tasks_database_dbtaskresult WHERE status = 'RUNNING'"))
        worker.terminate()
        assert worker.wait(20) == 0
    finally:
        worker.kill()
    assert sql("SELECT status FROM lobby_run") == [("running",)]
    assert sql("SELECT * FROM lobby_heartbeat") == []


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux lets a process choose its cores.")
def test_with_a_process_for_every_core_each_keeps_to_its_own(tmp_path):
    cores = sorted(os.sched_getaffinity(0))[:2]
    command = [*command_after(f"import os; os.sched_setaffinity(0, {cores})"), f"--workers={len(cores)}"]
    with serving(tmp_path, command=[*command, "--no-worker"]) as server:
        workers = psutil.Process(server.process.pid).children
        wait_for(lambda: all([core] in [each.cpu_affinity() for each in workers()] for core in cores), 20)
