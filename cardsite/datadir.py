"""The data folder: the database, the secret key, and what each start would otherwise rebuild."""

import hashlib
import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

import games


def data_dir() -> Path:
    chosen = os.environ.get("CARDSITE_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("cardsite", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SystemExit(f"Cannot use {folder} for data: {error.strerror}. Set CARDSITE_DATA_DIR.") from None
    return folder


def secret_key(folder: Path) -> str:
    path = folder / "secret-key"
    if not path.exists():
        handle, draft = tempfile.mkstemp(dir=folder)
        with os.fdopen(handle, "w") as file:
            file.write(secrets.token_urlsafe(50))
        # A link cannot overwrite, so of two first starts at once both end with the same whole key.
        with suppress(FileExistsError):
            os.link(draft, path)
        Path(draft).unlink()
    return path.read_text().strip()


def kernel_cache(folder: Path) -> Path:
    """Named for all the kernels' source, because Numba misses edits to a helper in another file."""
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in kernel_sources()))
    return folder / "kernels" / digest.hexdigest()[:12]


def kernel_sources() -> list[Path]:
    root = Path(games.__file__).parent
    return sorted([*root.rglob("kernels.py"), *root.rglob("kernels/*.py"), root / "kit" / "jit.py"])
