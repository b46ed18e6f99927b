"""Whatever stops `restore --replace`, the database keeps what it had."""

import sqlite3
import subprocess
import zipfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest

from tests.server import command_after, environment

pytestmark = pytest.mark.slow

BACKUP = Path(__file__).parents[1] / "releases/0.1.0/backup.zip"

LATER_MIGRATIONS = """
import os, signal
from django.db import migrations, models
from django.db.migrations.loader import MigrationLoader

def load_disk(self, load=MigrationLoader.load_disk):
    load(self)
    last = max(key for key in self.disk_migrations if key[0] == "lobby")
    for number, operation in enumerate([{operations}]):
        later = migrations.Migration(f"900{{number}}_later", "lobby")
        later.dependencies, later.operations = [last], [operation]
        last = ("lobby", later.name)
        self.disk_migrations[last] = later

MigrationLoader.load_disk = load_disk
"""
# A database that cannot grow. A limit on the size of files would stop the safety backup first.
FULL_DISK = """
from django.db.backends.signals import connection_created

def fill(connection, **_):
    pages = connection.connection.execute("PRAGMA page_count").fetchone()[0]
    connection.connection.execute(f"PRAGMA max_page_count = {pages}")

connection_created.connect(fill)
"""


class Site:
    """A database in use, with one more visitor than the backup has."""

    def __init__(self, folder, settings):
        self.folder, self.settings = folder, settings
        assert self.restore(BACKUP)[0] == 0
        self.sql("INSERT INTO lobby_visitor (created, seen) VALUES ('2020-01-01', '2020-01-01')")

    def restore(self, backup, setup=""):
        for safety_backup in self.folder.glob("cardsite-*.zip"):  # Two in one second would clash.
            safety_backup.unlink()
        command = [*command_after(setup), "restore", backup, "--replace"]
        done = subprocess.run(command, env=environment(self.folder) | self.settings, capture_output=True)
        return done.returncode, done.stderr.decode()

    def sql(self, statement):
        if self.settings:
            connection = psycopg.connect(self.settings["DATABASE_URL"], autocommit=True)
        else:
            connection = sqlite3.connect(self.folder / "cardsite.sqlite3", isolation_level=None)
        with closing(connection):
            cursor = connection.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def contents(self):
        tables = ("lobby_visitor", "lobby_savedgame", "lobby_logentry", "poker_kepthand", "django_migrations")
        return [self.sql(f"SELECT * FROM {table} ORDER BY id") for table in tables]


def altered(folder, member, change):
    """A copy of the backup that is a sound zip, with one member's lines changed."""
    path = folder / "altered.zip"
    with zipfile.ZipFile(BACKUP) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            lines = old.read(name).splitlines(keepends=True)
            new.writestr(name, b"".join(change(lines) if name == member else lines))
    return path


def test_a_restore_is_all_or_nothing(tmp_path, database):
    site = Site(tmp_path, database)
    before = site.contents()

    def assert_refused(backup, why, setup=""):
        code, said = site.restore(backup, setup)
        assert site.contents() == before
        assert (code, why in said, "Traceback" in said) == (1, True, False), said

    table = "lobby_logentry.jsonl"
    assert_refused(altered(tmp_path, table, lambda lines: [*lines, b"[1, 2]\n"]), "lobby_logentry is damaged")
    assert_refused(altered(tmp_path, table, lambda lines: lines[:-1]), "lobby_logentry has")
    failing = LATER_MIGRATIONS.format(operations="migrations.RunSQL('SELECT * FROM nowhere')")
    assert_refused(BACKUP, "nowhere", failing)

    killing = "migrations.RunPython(lambda *_: os.kill(os.getpid(), signal.SIGKILL))"
    assert site.restore(BACKUP, LATER_MIGRATIONS.format(operations=killing))[0] == -9
    assert site.contents() == before

    # Rows and then their table change in the one transaction.
    changing = """
        migrations.RunSQL('UPDATE lobby_credential SET visitor_id = (SELECT MIN(id) FROM lobby_visitor)'),
        migrations.AddField('credential', 'uses', models.IntegerField(default=7))"""
    assert site.restore(BACKUP, LATER_MIGRATIONS.format(operations=changing)) == (0, "")
    assert site.sql("SELECT DISTINCT uses FROM lobby_credential") == [(7,)]
    assert len(site.contents()[0]) == len(before[0]) - 1


def test_a_restore_that_fills_the_disk_leaves_what_was_there(tmp_path):
    site = Site(tmp_path, {})
    site.sql("DELETE FROM lobby_logentry")
    site.sql("VACUUM")
    before = site.contents()
    code, said = site.restore(BACKUP, FULL_DISK)
    assert site.contents() == before
    assert (code, "was not restored" in said, "disk is full" in said) == (1, True, True), said


@pytest.mark.parametrize("manifest", [b"{", b'{"format": 1, "migrations": [], "rows": {}}'])
def test_a_backup_whose_manifest_is_damaged_is_refused(tmp_path, manifest):
    backup = altered(tmp_path, "cardsite.json", lambda lines: [manifest])
    command = [*command_after(""), "restore", backup]
    done = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True)
    assert (done.returncode, "it is damaged" in done.stderr) == (1, True)
