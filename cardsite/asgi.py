"""The ASGI application that `serve` runs."""

import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
django.setup(set_prefix=False)

from cardsite.handler import Handler  # noqa: E402
from cardsite.startup import prepare  # noqa: E402

prepare()
application = Handler()
