"""The WSGI application, ready to answer as soon as it is imported."""

import os
from typing import Any

import django
from django.core.handlers.wsgi import WSGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
django.setup(set_prefix=False)

from cardsite import compiler  # noqa: E402
from cardsite.startup import prepare  # noqa: E402
from games.lobby.push import scheduler  # noqa: E402


class Application(WSGIHandler):
    def __call__(self, *request: Any) -> Any:
        scheduler.start_in_thread()  # Not before, since the server may fork after importing this.
        return super().__call__(*request)


prepare()
compiler.load()
application = Application()
