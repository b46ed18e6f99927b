"""A real PostgreSQL of the tests' own. `python -m tests.postgres` runs the storage tests on one."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from itertools import count
from pathlib import Path

import psycopg

from tests.server import free_port


def programs():
    """Their folder, or None. Debian keeps them off the PATH."""
    found = [*filter(None, [shutil.which("initdb")]), *Path("/usr/lib/postgresql").glob("*/bin/initdb")]
    return Path(found[0]).resolve().parent if found else None


class Cluster:
    def __init__(self, folder):
        self.folder, self.port, self.numbers = folder, free_port(), count()
        self.user = "nobody" if os.geteuid() == 0 else None  # It refuses to run as root.
        if self.user:
            shutil.chown(folder, self.user)
        self.run(
            "initdb",
            "--username=cardsite",
            "--auth=trust",
            "--encoding=UTF8",
            "--locale=C.UTF-8",
            "--no-sync",
        )

    def run(self, program, *arguments, check=True):
        command = [programs() / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=check, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        options += " -c fsync=off"  # Tests stop the database, but never the machine.
        self.run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self):
        self.run("pg_ctl", "stop", "--wait", "--mode=immediate", check=False)

    def new_database(self):
        server, name = f"postgres://cardsite@127.0.0.1:{self.port}", f"cardsite{next(self.numbers)}"
        with psycopg.connect(f"{server}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return f"{server}/{name}"


@contextmanager
def running():
    # Its user must be able to reach the folder, and root's own may be closed.
    with tempfile.TemporaryDirectory(dir="/tmp" if os.geteuid() == 0 else None) as folder:
        cluster = Cluster(Path(folder))
        cluster.start()
        try:
            yield cluster
        finally:
            cluster.stop()


if __name__ == "__main__":
    if not programs():
        sys.exit("PostgreSQL is not installed.")
    with running() as postgres:
        command = [sys.executable, "-m", "pytest", "--storage", *sys.argv[1:]]
        sys.exit(subprocess.call(command, env=os.environ | {"TEST_DATABASE_URL": postgres.new_database()}))
