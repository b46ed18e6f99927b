"""Players' names and other short labels that people type."""

import unicodedata
from collections.abc import Iterable, Iterator
from itertools import count

from games.kit.errors import InvalidInput, blame
from games.kit.words import quote

LONGEST_NAME = 40


def clean_label(text: str, *, what: str, longest: int) -> str:
    """One tidy line of text, which may be empty."""
    label = " ".join(text.split())
    if len(label) > longest:
        raise InvalidInput(f"The {what} {quote(label)} is over {longest} characters long.", code="too_long")
    if any(unicodedata.category(char) in ("Cc", "Cs") for char in label):
        raise InvalidInput(f"The {what} {quote(label)} holds a character that cannot be shown.")
    return label


def name_key(name: str) -> str:
    """The same for all the ways to type one person's name, such as `mum` and `Mum`."""
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


def numbered(name: str) -> Iterator[str]:
    """`Ann 2`, `Ann 3` and so on, each short enough to be a name."""
    return (f"{name[: LONGEST_NAME - 5]} {number}" for number in count(2))


def clean_names(names: Iterable[str]) -> tuple[str, ...]:
    """Tidy names that are neither blank nor repeated."""
    cleaned: list[str] = []
    for seat, typed in enumerate(names):
        with blame(f"names.{seat}"):
            if not isinstance(typed, str):
                raise InvalidInput(f"The name {quote(typed)} is not text.")
            name = clean_label(typed, what="name", longest=LONGEST_NAME)
            if not name:
                raise InvalidInput(f"The name of player {seat + 1} is blank.", code="blank_name")
            if name in cleaned:
                raise InvalidInput(f"Two players are called {quote(name)}.", code="duplicate_name")
        cleaned.append(name)
    return tuple(cleaned)
