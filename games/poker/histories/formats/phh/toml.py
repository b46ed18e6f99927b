"""One hand's TOML, parsed with no more work than its length warrants."""

import re
from decimal import Decimal
from typing import Any

import tomli

from games.poker.histories.history import Unreadable

MOST_KEY_PARTS = 10
"""The parser's work on a dotted key grows with the square of its parts. PHH itself has no such key."""

# A string may be left open, so that no pattern fails after a long search and starts again.
_STRING_OR_COMMENT = re.compile(
    "|".join(
        [
            r'"""(?:[^"\\]|\\.|"(?!""))*"{0,5}',
            r"'''(?:[^']|'(?!''))*'{0,5}",
            r'"(?:[^"\\\n]|\\.)*"?',
            r"'[^'\n]*'?",
            r"#[^\n]*",
        ]
    ),
    re.S,
)
_LONG_KEY = re.compile(rf"\.(?:[ \t]*[\w-]+[ \t]*\.){{{MOST_KEY_PARTS - 1}}}")


def parse(text: str) -> dict[str, Any]:
    text = text.replace("\xa0", " ")
    if re.search("0[xob][0-9a-fA-F_]{99}", text):  # Python would refuse even to print it.
        raise Unreadable("A number in it is too large.")
    if text.count(".") >= MOST_KEY_PARTS and _LONG_KEY.search(_STRING_OR_COMMENT.sub("x", text)):
        raise Unreadable(f"A dotted key in it has more than the limit of {MOST_KEY_PARTS} parts.")
    try:
        return tomli.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        if re.search("= ?\\[?[‘“]", text):
            cause = "Its quotation marks have been made curly"
        elif isinstance(error, tomli.TOMLDecodeError):
            cause = error.msg
        else:
            cause = "A value is too large"
        raise Unreadable(f"It is cut off, or is not valid TOML. {cause[:100]}.") from None
