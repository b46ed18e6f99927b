"""Bursts of requests, with quiet between them, must not use up PostgreSQL's connections."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import psycopg
import pytest

from tests.server import WSGI_SERVER, command_after, serving, wait_for
from tests.site.test_operations import cardsite

pytestmark = pytest.mark.slow

AT_ONCE = 20
IDLE_SECONDS = 5
"""The soonest that granian will end an idle thread. By itself it waits for 30."""
OTHERS = """
    SELECT COUNT(*) FROM pg_stat_activity
    WHERE datname = current_database() AND backend_type = 'client backend' AND pid != pg_backend_pid()"""
IMPATIENT = f"""
import functools, granian.server
granian.server.Server.__init__ = functools.partialmethod(
    granian.server.Server.__init__, blocking_threads_idle_timeout={IDLE_SECONDS}
)
"""


def connections_in_a_burst(server, url):
    """It holds the requests at a lock until each has a thread and a connection."""
    with psycopg.connect(url, autocommit=True) as database, ThreadPoolExecutor(AT_ONCE) as pool:
        with database.transaction():
            database.execute("LOCK django_migrations")
            answers = [pool.submit(server.get, "/healthz") for _ in range(AT_ONCE)]
            waiting = "SELECT COUNT(*) FROM pg_locks WHERE NOT granted"
            wait_for(lambda: database.execute(waiting).fetchone()[0] >= AT_ONCE, 20)
        assert {answer.result() for answer in answers} == {"ok\n"}
        return database.execute(OTHERS).fetchone()[0]


def test_a_second_burst_opens_no_more_connections_than_the_first(tmp_path, postgres):
    commands = {
        "serve": [*command_after(IMPATIENT), "--no-worker"],
        "wsgi": [
            *WSGI_SERVER,
            f"--blocking-threads={AT_ONCE}",
            f"--blocking-threads-idle-timeout={IDLE_SECONDS}",
        ],
    }
    with ExitStack() as running:
        sites = {}
        for name, command in commands.items():
            url = postgres.new_database()
            cardsite(tmp_path / name, "migrate", DATABASE_URL=url)
            sites[name] = (
                running.enter_context(serving(tmp_path / name, command=command, DATABASE_URL=url)),
                url,
            )
        for site in sites.values():
            connections_in_a_burst(*site)
        time.sleep(IDLE_SECONDS + 1)
        left = {name: connections_in_a_burst(*site) for name, site in sites.items()}
    assert max(left.values()) <= AT_ONCE + 2, left
