"""The real settings, kept away from the developer's own data."""

import os
from pathlib import Path

os.environ["CARDSITE_DATA_DIR"] = str(Path(__file__).parent.parent / ".test-data")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")

from cardsite.settings import *  # noqa: F403
from cardsite.settings import DATA_DIR, DATABASES

# On disk, so that tests meet the same locking as a running site.
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / f"test-{os.getpid()}.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS = False
# Otherwise WhiteNoise reads every static file's details again for each new test client.
WHITENOISE_AUTOREFRESH = True
