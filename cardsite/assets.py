"""Static files, collected into the data folder with hashed names and compressed copies."""

import hashlib
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from django.core.management import call_command
from whitenoise.storage import CompressedManifestStaticFilesStorage


class Storage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    def stored_name(self, name: str) -> str:
        """Until the files are collected, pages use their plain names."""
        return str(self.hashed_files.get(name, name))


def collect_if_changed() -> None:
    sources = sorted(
        Path(storage.path(name)) for finder in get_finders() for name, storage in finder.list([])
    )
    digest = hashlib.sha256(b"".join(source.name.encode() + source.read_bytes() for source in sources))
    stamp = Path(settings.STATIC_ROOT) / ".collected"
    if not stamp.exists() or stamp.read_text() != digest.hexdigest():
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        stamp.write_text(digest.hexdigest())
