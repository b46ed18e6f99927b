"""The ASGI application that `serve` runs, ready to answer as soon as it is imported."""

import cardsite.wsgi  # noqa: F401 - it sets Django up, and loads the kernels.
from cardsite.handler import Handler

application = Handler()
