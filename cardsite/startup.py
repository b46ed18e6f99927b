"""Work done before the first request, so that no request waits for it."""

import gc
from functools import cache

from django.conf import settings
from django.db.backends.signals import connection_created
from django.urls import reverse

from cardsite import assets, compiler
from cardsite.connections import close_with_thread
from games.lobby.throttling import gate


@cache
def prepare() -> None:
    """It loads the kernels only if they are compiled, since compiling takes minutes."""
    connection_created.connect(close_with_thread)
    gate.share_interpreter()
    if not settings.DEBUG:
        assets.collect_if_changed()
    reverse("home")  # Imports every view.
    if compiler.is_compiled():
        compiler.load()
    gc.set_threshold(20_000)  # Nearly all of a request's objects are gone before the collector looks.
