"""The first line of a hand in the PokerStars layout."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from games.kit.words import quote
from games.poker.engine.betting.limits import Limit
from games.poker.engine.variants import HOLDEM, OMAHA, Variant
from games.poker.histories import money
from games.poker.histories.dates import When
from games.poker.histories.history import GGPOKER, POKERSTARS, Unreadable
from games.poker.histories.money import AMOUNT, SIGN, hundredths

_POKERSTARS = r"P(?:oker[Ss]tars|OKERSTARS)(?: [A-Za-z]{3,10}){1,4} #(?=\d+:)"
# Not the end of another site's name, as in `CoinPoker Hand #1:`. GGPoker's own ids start with letters.
_GGPOKER = r"Poker Hand #(?=\w+:)(?!(?:(?<=\wPoker Hand #)|(?<=\w Poker Hand #))\d+:)"
# Sites with other layouts start alike, so the table's line must follow. The site's name is not needed.
_THEN_A_TABLE = r"(?=[\w-]{1,40}:[^\n]{1,400}\n[\s\"]{0,20}Table ')"
# Each branch starts with a plain letter, which lets the search skip ahead several times as fast.
START = re.compile(f"{_POKERSTARS}|{_GGPOKER}|Hand #{_THEN_A_TABLE}|Game #{_THEN_A_TABLE}")
_GAME = re.compile(
    r"\b(?:hold['’]?em|NLH|omaha(?: hi)?|PLO) (?:no|pot) limit"
    r"|\b(?:no|pot) limit (?:hold['’]?em|omaha)"
    rf"|\bPLO(?:-?4)?(?= \({AMOUNT}/| - Level)",
    re.I,
)
# What makes it another game, just before its name, or between that and the stakes.
_OTHER_BEFORE = re.compile(r"(?:6\+|split|swap|short ?deck|fusion|(?:[56]|five|six)[ -]?cards?) $", re.I)
_OTHER_AFTER = re.compile(r"^[ /-]?[568]\b|hi(?:gh)?[ /-]?lo|h/l|post-? ?flop|omaha|courchevel", re.I)
_STAKES = re.compile(rf"(?:\(|, )({AMOUNT})/({AMOUNT})([^)]{{0,40}})\)")
_DATE = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)(?:[ -]{1,3}(\d\d?):(\d\d)(?::(\d\d))?)?")
_ZONE = re.compile(r" {1,3}\(?(?![AP]M\b)([A-Z]{2,5}(?:[+-]\d\d?(?::?\d\d)?)?)(?!\w)")


class Header(NamedTuple):
    format: str
    id: str
    small_blind: int
    big_blind: int
    unit: str
    when: When
    variant: Variant
    limit: Limit


def read_header(lines: Sequence[str]) -> Header:
    """The header of a hand with these lines."""
    if not (start := START.match("\n".join(lines[:2]))):
        raise Unreadable("It is cut off: its first line is missing.")
    number, _, rest = lines[0][start.end() : 600].partition(":")
    rest = re.sub(r"\{.*\}", "", rest)  # A home game's club may be called anything.
    site = GGPOKER if start[0] == "Poker Hand #" else POKERSTARS
    if not (game := _find_game(rest)):
        if not _STAKES.search(rest) and not _DATE.search(rest):
            raise Unreadable("It is cut off in its first line.")
        named = re.split(r" - |\(\D{0,4}\d", rest.rpartition("USD ")[2] if "#" in rest else rest)[0]
        raise Unreadable(f"It is another game: {quote(named.strip())}.")
    if not (stakes := _STAKES.search(rest, game.end())):
        told = quote(rest[game.end() :].strip())
        raise Unreadable(f"The blinds in {told} cannot be read. {_encoding_hint(rest)}".strip())

    name = game[0].lower()
    code = re.search(r"\b(?!CAP)[A-Z]{3}\b", stakes[3])
    sign = re.match(SIGN, stakes[2])
    if "tournament" in rest.lower() or number.startswith(("TM", "SG")):
        unit = money.TOURNAMENT
    elif code:
        unit = code[0]
    elif sign:
        unit = money.CURRENCIES[sign[0].strip()]
    else:
        unit = money.PLAY
    return Header(
        format=site,
        id=number,
        small_blind=hundredths(stakes[1]),
        big_blind=hundredths(stakes[2]),
        unit=unit,
        when=_when(rest[stakes.end() :]),
        variant=OMAHA if "omaha" in name or "plo" in name else HOLDEM,
        limit=Limit.NO if "no limit" in name else Limit.POT,
    )


def _find_game(text: str) -> re.Match[str] | None:
    """The name of a game that we read. A tournament's name comes first and may hold any words."""
    if not (found := list(_GAME.finditer(text))):
        return None
    game = found[-1]
    stakes = _STAKES.search(text, game.end())
    before, after = text[: game.start()], text[game.end() : stakes.start() if stakes else None]
    return None if _OTHER_BEFORE.search(before[-12:]) or _OTHER_AFTER.search(after) else game


def _encoding_hint(text: str) -> str:
    lost = re.search(r"\((?:\?|[^\x00-\x7f]{1,4})\d", text)
    return "The currency sign was lost when the file was saved in another encoding." if lost else ""


def _when(text: str) -> When:
    """The first date in the text, with its time and zone if they are given."""
    if not (found := _DATE.search(text)):
        return When()
    try:
        played = datetime(*(int(part or 0) for part in found.groups()))  # type: ignore[arg-type]
    except ValueError:
        return When()
    if not found[4]:
        day = {"year": played.year, "month": played.month, "day": played.day}
        return When(played=played, partial_date=day)
    zone = _ZONE.match(text, found.end())
    return When(played=played, time_zone_abbreviation=zone[1] if zone else "")
