"""Reading the lines of a hand: amounts in any locale, dates, games, and whose line it is."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime
from functools import lru_cache
from typing import TextIO

from games.kit.words import quote
from games.poker.engine.betting.limits import Limit
from games.poker.engine.variants import HOLDEM, OMAHA, Variant
from games.poker.histories import money
from games.poker.histories.dates import When
from games.poker.histories.formats.base import BadText, HandText
from games.poker.histories.formats.splitting import split_at
from games.poker.histories.history import Unreadable

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
STREETS = {"flop": 3, "turn": 4, "river": 5}
_AMOUNT = re.compile(r"[^\d-]{0,8}?(\d{1,3}(?:[ .,']\d{3}){0,4}|\d{1,13})(?:[.,](\d\d?))?\D{0,12}")
_GAME = re.compile(r"(?:texas)?(holde?m|omaha)(?:hi|high)?")
_LIMIT = re.compile(r"nolimit|potlimit|^[np]l|[np]l$")


def split_hands(start: re.Pattern[str], text: TextIO) -> Iterator[HandText | BadText]:
    """A file's hands. What comes before the first is left out, unless it looks like the end of one."""
    for part in split_at(start, text):
        if isinstance(part, BadText) or start.match(part.text):
            yield part
        elif re.search(r"\b[Ff]olds\b|\*\* (?:SUMMARY|Summary)|-- Summary", part.text):
            yield BadText(part.line, "It is cut off: its first line is missing.")


@lru_cache(maxsize=4096)
def amount(text: str) -> int:
    """In hundredths, from such as `$1,283.15`, `15 788,50 $` or `1.500`.

    A last separator before three digits is for thousands.
    """
    if not (found := _AMOUNT.fullmatch(text.replace("Â ", " ").replace("\xa0", " "))):
        raise Unreadable(f"{quote(text)} is not an amount such as 1,200 or 0.25.")
    return int(re.sub(r"\D", "", found[1])) * 100 + int((found[2] or "").ljust(2, "0"))


def unit_of(text: str) -> str:
    """The currency that the text names. With none, it is play money."""
    if code := re.search(r"\b(?:USD|EUR|GBP|CAD|INR|CNY)\b", text):
        return code[0]
    sign = re.search(money.SIGN, text.replace("â‚¬", "€"))
    return money.CURRENCIES[sign[0].strip()] if sign else money.PLAY


def game_of(text: str, usual: Limit | None = None) -> tuple[Variant, Limit]:
    """From a game's name and its limit, in either order. Any other word makes it another game."""
    letters = re.sub(r"[\s()'’_,-]", "", text.lower())
    limit, game = _LIMIT.search(letters), _GAME.fullmatch(_LIMIT.sub("", letters, count=1))
    if game and limit:
        return OMAHA if game[1] == "omaha" else HOLDEM, Limit.NO if limit[0][0] == "n" else Limit.POT
    if game and usual:
        return OMAHA if game[1] == "omaha" else HOLDEM, usual
    raise Unreadable(f"It is another game: {quote(text.strip())}.")


def moment(year: str, month: str, day: str, time: str | None, zone: str | None = "") -> When:
    """The month may be a number or a name. A date that cannot be is left out."""
    try:
        number = int(month) if month.isdecimal() else MONTHS.index(month[:3].lower()) + 1
        played = datetime(int(year), number, int(day), *map(int, (time or "0:0").split(":")))  # type: ignore[arg-type]
    except ValueError:
        return When()
    if not time:
        return When(
            played=played, partial_date={"year": played.year, "month": played.month, "day": played.day}
        )
    return When(played=played, time_zone_abbreviation=zone or "")


class Speakers:
    """It finds whose line one is. A name may hold any words, so the seated names are tried, longest first."""

    def __init__(self, names: Collection[str], words: re.Pattern[str]) -> None:
        self._words = words
        self._by_first_word: dict[str, list[str]] = {}
        for name in sorted(names, key=len, reverse=True):
            self._by_first_word.setdefault(name.partition(" ")[0], []).append(name)
        self._stranger = _after_any_name(words)

    def find(self, line: str) -> tuple[str, re.Match[str]] | None:
        """The player, even one with no seat, and the match of their words. None for chat and the like."""
        for name in self._by_first_word.get(line.partition(" ")[0], ()):
            if line.startswith(f"{name} ") and (found := self._words.fullmatch(line[len(name) :].lstrip())):
                return name, found
        if (stranger := self._stranger.fullmatch(line)) and ": " not in f"{stranger[1]} ":
            found = self._words.fullmatch(line, stranger.end(1) + 1)
            return (stranger[1], found) if found else None
        return None


@lru_cache
def _after_any_name(words: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile(rf"(.{{0,40}}?) (?:{words.pattern})", words.flags)
