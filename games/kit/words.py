"""Small helpers for writing sentences."""

from collections.abc import Sequence

LONGEST_QUOTE = 40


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
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def upper_first(text: str) -> str:
    return text[:1].upper() + text[1:]


def does(name: str, verb: str) -> str:
    """`Ann wins`, but `You win`."""
    return f"{name} {verb}{'' if name.lower() == 'you' else 's'}"
