import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.core.management.commands import migrate
from django.db import OperationalError, connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from cardsite.backups import refuse_if_newer

LOCK = 0x43415244


class Command(migrate.Command):
    """Django's own, made safe to run at every start and on several servers at once."""

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            with _one_at_a_time():
                executor = MigrationExecutor(connection)
                applied = executor.loader.applied_migrations
                refuse_if_newer(applied, "This database")
                pending = executor.migration_plan(executor.loader.graph.leaf_nodes())
                only_looking = options["plan"] or options["check_unapplied"]
                if applied and pending and connection.vendor == "sqlite" and not only_looking:
                    self.stdout.write(f"The database is being upgraded. A copy from before is at {_copy()}.")
                super().handle(*args, **options)
        except OperationalError as error:
            raise CommandError(f"The database cannot be used: {error}") from None


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [LOCK])


def _copy() -> Path:
    source = Path(connection.settings_dict["NAME"])
    path = source.with_name(f"{source.stem}-before-{timezone.now():%Y%m%d-%H%M%S}.sqlite3")
    try:
        with closing(sqlite3.connect(path)) as copy:
            connection.connection.backup(copy)
    except sqlite3.Error as error:
        path.unlink(missing_ok=True)
        raise CommandError(f"The database was not upgraded, since it could not be copied: {error}.") from None
    return path
