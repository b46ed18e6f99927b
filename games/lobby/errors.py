"""Refusals that are not about the input. The site turns each into a page or an API error."""


class NotFound(LookupError):
    """Also what a stranger gets for something that exists, so that they learn nothing."""


class Busy(RuntimeError):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after


class Forbidden(Exception):
    """The visitor may see the thing, but may not do this to it."""


class Stale(Exception):
    """A move made on a position that has passed. It has changed nothing."""


class SocketOnly(Exception):
    """An ordinary request for a WebSocket's address. Under a WSGI server, every request is ordinary."""
