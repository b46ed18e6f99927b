from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import OperationalError
from django.utils import timezone

from cardsite import backups


class Command(BaseCommand):
    help = "Write everything to one file, as it stood at one moment. The site can keep serving."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "path", nargs="?", type=Path, default=Path(), help="a new file, or a folder (default: this one)"
        )

    def handle(self, *args: Any, path: Path, **options: Any) -> None:
        path = path / f"cardsite-{timezone.now():%Y%m%d-%H%M%S}.zip" if path.is_dir() else path
        if path.exists():
            raise CommandError(f"{path} is there already. Give a new name, or a folder.")
        try:
            rows = backups.write(path)
        except (OSError, OperationalError) as error:
            raise CommandError(f"No backup was made at {path}: {getattr(error, 'strerror', error)}") from None
        self.stdout.write(f"Backed up {rows:,} rows to {path}.")
