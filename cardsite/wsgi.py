"""The WSGI application, ready to answer as soon as it is imported."""

import os

import django
from django.core.handlers.wsgi import WSGIHandler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "cardsite.settings")
django.setup(set_prefix=False)

from cardsite.startup import prepare  # noqa: E402

prepare()
application = WSGIHandler()
