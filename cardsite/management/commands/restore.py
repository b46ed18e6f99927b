import zipfile
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import OperationalError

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
        try:
            with zipfile.ZipFile(path) as archive:
                applied = backups.check(archive)
                if backups.is_in_use():
                    if not replace:
                        raise CommandError(
                            "This database is in use. To put the backup in its place, add --replace."
                        )
                    call_command("backup", settings.DATA_DIR, stdout=self.stdout)
                rows = backups.restore(archive, applied)
        except (zipfile.BadZipFile, zlib.error, EOFError):
            raise CommandError(f"{path} is not a Cardsite backup, or it is damaged.") from None
        except (OSError, OperationalError) as error:
            raise CommandError(f"{path} was not restored: {getattr(error, 'strerror', error)}") from None
        call_command("migrate", interactive=False, verbosity=0, stdout=self.stdout)
        self.stdout.write(f"Restored {rows:,} rows from {path}.")
