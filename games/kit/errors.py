"""How an engine refuses its input."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from games.kit.words import listed, quote


class InvalidInput(ValueError):
    """Input that cannot be used. The message names the cause and is fit to show to a player."""

    def __init__(self, message: str, *, code: str = "invalid", field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.code = code
        self.field = field


class IllegalMove(InvalidInput):
    """A move that is well formed, but that the rules do not allow now. It has changed nothing."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message, code="illegal_move", field=field)


class TooManyBytes(InvalidInput):
    """A request or an upload that is over its limit."""

    def __init__(self, message: str, *, field: str | None = None) -> None:
        super().__init__(message, code="too_large", field=field)


@contextmanager
def blame(field: str) -> Iterator[None]:
    """Pin any refusal raised inside on `field`."""
    try:
        yield
    except InvalidInput as error:
        error.field = field
        raise


def require_between(value: int, low: int, high: int, *, field: str, what: str) -> int:
    """The value, if it is a whole number in the range. `what` starts the refusal, as in `The seat`."""
    if type(value) is not int or not low <= value <= high:
        raise InvalidInput(
            f"{what} must be a whole number from {low:,} to {high:,}, not {quote(value)}.",
            code="out_of_range",
            field=field,
        )
    return value


def require_choice(value: object, choices: Collection[str], *, field: str, what: str = "") -> str:
    """The value, if it is one of the choices. The refusal lists them."""
    if not isinstance(value, str) or value not in choices:
        what = what or f"choice for “{field}”"
        message = f"{quote(value)} is no {what}. Choose {listed(list(choices), 'or')}."
        raise InvalidInput(message, code="unknown_choice", field=field)
    return value
