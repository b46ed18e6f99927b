"""Closes a thread's connection to the database when the thread ends.

A WSGI server may end its idle threads. Django leaves their connections to the garbage collector, which on
a quiet site may not come for hours.
"""

import threading
import weakref

from django.db.backends.base.base import BaseDatabaseWrapper

_thread = threading.local()


class _Marker:
    """Only its thread refers to it, so it goes at once when the thread does."""


def close_with_thread(connection: BaseDatabaseWrapper, **_: object) -> None:
    """For the signal `connection_created`."""
    marker = _Marker()
    setattr(_thread, connection.alias, marker)
    weakref.finalize(marker, connection.connection.close)
