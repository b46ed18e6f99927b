import zipfile
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command

from cardsite import backups


class Command(BaseCommand):
    help = "Fill the database from a backup, of this release or an earlier one. Stop the site first."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("path", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="even if the database is in use; it is backed up first"
        )

    def handle(self, *args: Any, path: Path, replace: bool, **options: Any) -> None:
        if path.is_dir():
            raise CommandError(
                f"{path} is a folder. Name a backup's zip, or zip an unzipped one's files again."
            )
        try:
            with zipfile.ZipFile(path) as archive:
                manifest = backups.check(archive)
                if backups.is_in_use():
                    if not replace:
                        raise CommandError(
                            "This database is in use. To put the backup in its place, add --replace."
                        )
                    call_command("backup", settings.DATA_DIR, stdout=self.stdout)
                rows = backups.restore(archive, manifest)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise CommandError(f"{path} is not a Cardsite backup, or it is damaged.") from None
        except CommandError:
            raise
        except Exception as error:  # A migration can raise anything. `--traceback` shows where.
            cause = getattr(error, "strerror", None) or error
            raise CommandError(f"{path} was not restored, and the database is as it was: {cause}") from error
        self.stdout.write(f"Restored {rows:,} rows from {path}.")
