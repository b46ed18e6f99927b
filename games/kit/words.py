"""Small helpers for writing sentences."""

import re
from collections.abc import Sequence

LONGEST_QUOTE = 40
_IRREGULAR = {"be": "is", "do": "does", "go": "goes", "have": "has"}
_STORED_SLIPS = [
    (r"(^|\. )[Yy]ou's ", r"\1Your "),
    (r"(; | beats )[Yy]ou's ", r"\1your "),
    (r"( pot is )[Yy]ou's\.", r"\1yours."),
    (r"^([Yy]ou) wins ", r"\1 win "),
    (r"^([Yy]ou) is ", r"\1 are "),
]


def quote(value: object) -> str:
    """A user's value, made short and printable for an error message."""
    if isinstance(value, int) and value.bit_length() > 1000:
        return "a huge number"  # Python refuses to print the very largest.
    text = str(value)
    if len(text) > LONGEST_QUOTE:
        text = text[:LONGEST_QUOTE] + "…"
    text = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)
    return f"“{text}”" if isinstance(value, str) else text


def listed(items: Sequence[str], last: str = "and") -> str:
    """`A`, `A and B`, `A, B and C`."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} {last} {items[-1]}"


def counted(number: int, noun: str) -> str:
    """`1 card`, `1,200 cards`."""
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def ordinal(number: int) -> str:
    """`1st`, `12th`, `22nd`."""
    ending = "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def is_you(name: str) -> bool:
    """Whether a player's name is the pronoun, which has a grammar of its own."""
    return name.strip().lower() == "you"


def does(name: str, verb: str) -> str:
    """`Ann wins`, but `You win`. The verb is regular, or else `be`, `do`, `go` or `have`."""
    if is_you(name):
        return f"{name} {'are' if verb == 'be' else verb}"
    ending = "es" if verb.endswith(("s", "sh", "ch", "x")) else "s"
    return f"{name} {_IRREGULAR.get(verb, verb + ending)}"


def whom(name: str) -> str:
    """A name inside a sentence: `Ann`, but `you`."""
    return "you" if is_you(name) else name


def whose(name: str, *, starts_sentence: bool = False) -> str:
    """`Ann's`, but `your`."""
    if is_you(name):
        return "Your" if starts_sentence else "your"
    return f"{name}'s"


def somebody_else(name: str) -> str:
    """The name of a player who is not the reader, inside a sentence. A bare `You` would mislead them."""
    return f"the player called “{name}”" if is_you(name) else name


def mend_you(stored: str) -> str:
    """A stored result or reason, with the grammar put right where it took “You” for any other name."""
    for wrong, right in _STORED_SLIPS:
        stored = re.sub(wrong, right, stored)
    return stored
