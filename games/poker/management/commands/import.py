from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command
from django.urls import reverse
from tqdm import tqdm

from games.kit.errors import InvalidInput
from games.kit.words import counted
from games.lobby.errors import NotFound
from games.poker.histories.files import Upload
from games.poker.services import imports

SKIPS_SHOWN = 20


class Command(BaseCommand):
    help = "Import hand histories from files, zips and folders."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("paths", nargs="+", type=Path, metavar="PATH")
        parser.add_argument(
            "--token", help="whose hands they are, from /token/; without it, you get a link to collect them"
        )
        parser.add_argument("--you", default="", metavar="NAME", help="your name, in files that do not say")

    def handle(self, *args: Any, paths: list[Path], token: str | None, you: str, **options: Any) -> None:
        files, quiet = _files(paths), not options["verbosity"]
        call_command("migrate", interactive=False, verbosity=0)
        try:
            visitor = imports.owner(token)
            opened = _opened(tqdm(files, "Opening", unit=" files", disable=quiet, leave=False))
            import_id = imports.receive(opened, [path.name for path in paths], visitor)
            self._work(import_id, visitor, doing="Reading", quiet=quiet)
            self._report(import_id, visitor)
            if token:
                self.stdout.write(
                    f"The report is at {reverse('poker:import', args=[import_id])} on your site."
                )
            else:
                link = reverse("poker:collect", args=[imports.link_for(visitor)])
                self.stdout.write(f"To make these hands yours, open {link} on your site.")
            if you:
                imports.say_who(import_id, visitor, you)
                self._work(import_id, visitor, doing="Naming", quiet=quiet)
        except (InvalidInput, OSError) as error:
            raise CommandError(error) from None
        except NotFound:
            raise CommandError("The import was deleted or collected on the site while this ran.") from None

    def _work(self, import_id: str, visitor: int, *, doing: str, quiet: bool) -> None:
        """Do all that the import has left, under a progress bar."""
        total = imports.read(import_id, visitor).found or 0
        with tqdm(desc=doing, total=total, unit=" hands", disable=quiet) as bar:
            while left := imports.work(import_id, 0.3):
                bar.update(max(total - left - bar.n, 0))
            bar.update(total - bar.n)

    def _report(self, import_id: str, visitor: int) -> None:
        batch = imports.read(import_id, visitor)
        self.stdout.write(
            f"Added {counted(batch.added, 'hand')}. {batch.known:,} already there, {batch.skipped:,} skipped."
        )
        for skip in batch.skips[:SKIPS_SHOWN]:
            self.stdout.write(f"{skip.file}, line {skip.line:,}: {skip.reason}")


def _files(paths: Sequence[Path]) -> list[Path]:
    files = []
    for path in paths:
        found = sorted(_visible_files(path)) if path.is_dir() else [path]
        if not found or not found[0].is_file():
            raise CommandError(f"There is no file at {path}.")
        files += found
    return files


def _visible_files(folder: Path) -> Iterator[Path]:
    for path in folder.rglob("*"):
        if path.is_file() and not any(part.startswith(".") for part in path.relative_to(folder).parts):
            yield path


def _opened(files: "tqdm[Path]") -> Iterator[Upload]:
    for path in files:
        with path.open("rb") as data:
            yield Upload(str(path), data)
