"""Backups that any later release can restore, into either database. docs/storage.md has the format.

Django's own dumps go by today's models. These go by the migrations that the database had.
"""

import io
import json
import os
import tempfile
import zipfile
from base64 import b64encode
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.core.management.color import no_style
from django.core.management.commands import migrate
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.kit.words import listed

FORMAT = 1
MANIFEST = "cardsite.json"
AT_A_TIME = 200
_NOT_BACKED_UP = (
    "django_tasks_",
    "django_session",
    "lobby_heartbeat",
    "lobby_allowance",
    "lobby_announcement",
)
"""Queued chunks are queued again by a worker, and people sign in again."""

Migrations = Collection[tuple[str, str]]


class Manifest(NamedTuple):
    migrations: Migrations
    rows: dict[str, int]
    """How many each table has."""


def refuse_if_newer(applied: Migrations, what: str) -> None:
    known = MigrationLoader(None)
    replaced = {old for migration in known.replacements.values() for old in migration.replaces}
    if unknown := sorted({*applied} - {*known.disk_migrations} - replaced):
        names = listed([".".join(each) for each in unknown[:3]])
        raise CommandError(
            f"{what} is from a newer release of Cardsite: it has {names}. Upgrade Cardsite to use it."
        )


def write(path: Path) -> int:
    """It appears whole or not at all, and only its owner can read it. It gives the number of rows."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive, _snapshot():
                applied = sorted(MigrationLoader(connection).applied_migrations)
                if not applied:
                    raise CommandError("There is nothing to back up: this database has never been used.")
                refuse_if_newer(applied, "This database")
                counts = {model._meta.db_table: _write_table(archive, model) for model in _models(applied)}
                archive.writestr(
                    MANIFEST, json.dumps({"format": FORMAT, "migrations": applied, "rows": counts})
                )
            file.flush()
            os.fsync(file.fileno())
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
    return sum(counts.values())


def check(archive: zipfile.ZipFile) -> Manifest:
    """What the backup says that it holds. It refuses one that is damaged, or from a newer release."""
    damaged = CommandError("That is not a Cardsite backup, or it is damaged.")
    if archive.testzip():
        raise damaged
    if (
        any(name.endswith(f"/{MANIFEST}") for name in archive.namelist())
        and MANIFEST not in archive.namelist()
    ):
        raise CommandError("That backup was zipped again inside a folder. Zip the folder's files themselves.")
    try:
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["format"] > FORMAT:
            raise CommandError("This backup is from a newer release of Cardsite. Upgrade Cardsite to use it.")
        refuse_if_newer(applied := [(app, name) for app, name in manifest["migrations"]], "This backup")
        rows = dict(manifest["rows"])
    except (KeyError, TypeError, ValueError):
        raise damaged from None
    if not applied or rows.keys() != {model._meta.db_table for model in _models(applied)}:
        raise damaged
    return Manifest(applied, rows)


def is_in_use() -> bool:
    tables = {"lobby_visitor", "lobby_savedgame", "auth_user"} & {*connection.introspection.table_names()}
    with connection.cursor() as cursor:
        return any(cursor.execute(f"SELECT 1 FROM {table} LIMIT 1").fetchone() for table in tables)


def restore(archive: zipfile.ZipFile, manifest: Manifest) -> int:
    """Put the backup in place of all that the database holds, migrate it, and give the number of rows.

    It is one transaction, so whatever stops it leaves the database as it was.
    """
    # SQLite alters tables only with its foreign keys off, and cannot turn them off within a transaction.
    with connection.constraint_checks_disabled(), transaction.atomic():
        _drop_tables()
        _migrate(_latest(manifest.migrations, MigrationLoader(None)))
        _fill_tables(archive, manifest)
        _migrate(MigrationLoader(None).graph.leaf_nodes())
        # With nothing left to apply, Django's command only adds new models' permissions.
        call_command(migrate.Command(), interactive=False, verbosity=0)
    return sum(manifest.rows.values())


def _drop_tables() -> None:
    models = _models(MigrationLoader(connection).applied_migrations, every=True)
    ours = {"django_migrations", *(model._meta.db_table for model in models)}
    with connection.schema_editor() as editor:
        for table in ours & {*connection.introspection.table_names()}:
            editor.execute(editor.sql_delete_table % {"table": editor.quote_name(table)})


def _migrate(targets: list[tuple[str, str]]) -> None:
    def check_foreign_keys(*_: object) -> None:
        # Between migrations, as a commit would: PostgreSQL alters no table that has checks pending.
        connection.check_constraints()

    MigrationExecutor(connection, progress_callback=check_foreign_keys).migrate(targets)


def _fill_tables(archive: zipfile.ZipFile, manifest: Manifest) -> None:
    models = _models(manifest.migrations)
    for model in models:
        table = model._meta.db_table
        try:
            count = _read_table(archive, model)
        except (KeyError, TypeError, ValueError, ValidationError, DataError, IntegrityError) as error:
            raise ValueError(f"its table {table} is damaged ({error})") from None
        if count != manifest.rows[table]:
            raise ValueError(f"its table {table} has {count:,} of its {manifest.rows[table]:,} rows")
    connection.check_constraints()
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)


@contextmanager
def _snapshot() -> Iterator[None]:
    """Not `atomic`, which on SQLite would shut writers out until the end."""
    with connection.cursor() as cursor:
        cursor.execute(
            "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        )
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _latest(applied: Migrations, loader: MigrationLoader) -> list[tuple[str, str]]:
    graph, done = loader.graph, {*applied}
    return [
        key
        for key in sorted(done & {*graph.nodes})
        if not any(child.key in done and child.key[0] == key[0] for child in graph.node_map[key].children)
    ]


def _models(applied: Migrations, *, every: bool = False) -> list[type[Model]]:
    loader = MigrationLoader(None)
    models = (
        loader.project_state(_latest(applied, loader)).apps.get_models(include_auto_created=True)
        if applied
        else []
    )
    return [
        each
        for each in models
        if not each._meta.proxy and (every or not each._meta.db_table.startswith(_NOT_BACKED_UP))
    ]


def _write_table(archive: zipfile.ZipFile, model: type[Model]) -> int:
    columns = [field.attname for field in model._meta.concrete_fields]
    count = 0
    rows = left = model._base_manager.order_by("pk").values_list("pk", *columns)
    with io.TextIOWrapper(
        archive.open(f"{model._meta.db_table}.jsonl", "w", force_zip64=True), "ascii"
    ) as file:
        file.write(json.dumps(columns) + "\n")
        while some := list(left[:AT_A_TIME]):
            file.writelines(json.dumps(row[1:], default=_plain) + "\n" for row in some)
            left = rows.filter(pk__gt=some[-1][0])
            count = count + len(some)
    return count


def _plain(value: Any) -> str:
    return value.isoformat() if isinstance(value, date) else b64encode(value).decode()


def _read_table(archive: zipfile.ZipFile, model: type[Model]) -> int:
    by_name = {field.attname: field for field in model._meta.concrete_fields}
    count = 0
    with archive.open(f"{model._meta.db_table}.jsonl") as file:
        fields = [by_name[name] for name in json.loads(file.readline())]
        while lines := list(islice(file, AT_A_TIME)):
            rows = (zip(fields, json.loads(line), strict=True) for line in lines)
            model._base_manager.bulk_create(
                model(**{f.attname: f.to_python(value) for f, value in row}) for row in rows
            )
            count += len(lines)
    return count
