"""Refusals that are not about the input. The site turns each into a page or an API error."""


class NotFound(LookupError):
    """Also what a stranger gets for something that exists, so that they learn nothing."""


class Busy(RuntimeError):
    def __init__(self, message: str, retry_after: int) -> None:
        super().__init__(message)
        self.retry_after = retry_after
