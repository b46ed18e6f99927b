"""The first line of a hand from PokerStars or GGPoker."""

import re
from datetime import datetime
from typing import NamedTuple

from games.kit.words import quote
from games.poker.histories import money
from games.poker.histories.hand import GGPOKER, POKERSTARS, Unreadable
from games.poker.histories.money import AMOUNT, SIGN, hundredths

START = re.compile(r"(?:Poker[Ss]tars|POKERSTARS)(?: [A-Za-z]{3,10}){1,4} #(?=\d+:)|Poker Hand #(?=\w+:)")
_NO_LIMIT = re.compile(r"(?<!6\+ )(?<!split )(?<!swap )\bhold['’]?em no limit|no limit hold['’]?em", re.I)
_OTHER = re.compile(r"6\+ hold|split hold|swap hold|short ?deck|omaha|fusion", re.I)
_STAKES = re.compile(rf"(?:\(|, )({AMOUNT})/({AMOUNT})([^)]{{0,40}})\)")
_DATE = re.compile(r"(\d{4})[/-](\d\d?)[/-](\d\d?)(?:[ -]{1,3}(\d\d?):(\d\d)(?::(\d\d))?)?")


class Header(NamedTuple):
    format: str
    id: str
    small_blind: int
    big_blind: int
    unit: str
    played: datetime | None


def read_header(line: str) -> Header:
    if not (start := START.match(line)):
        raise Unreadable("It is cut off: its first line is missing.")
    number, _, rest = line[start.end() : 600].partition(":")
    rest = re.sub(r"\{.*\}", "", rest)  # A home game's club may be called anything.
    site = GGPOKER if start[0] == "Poker Hand #" else POKERSTARS
    game, stakes = _NO_LIMIT.search(rest), _STAKES.search(rest)
    # A tournament's name may hold any words too, so only those beside the game count.
    if not game or _OTHER.search(rest[max(game.start() - 12, 0) : game.end()]):
        if not stakes and not _DATE.search(rest):
            raise Unreadable("It is cut off in its first line.")
        named = re.split(r" - |\(\D{0,4}\d", rest.rpartition("USD ")[2] if "#" in rest else rest)[0]
        raise Unreadable(f"It is another game: {quote(named.strip())}.")
    if not (stakes := _STAKES.search(rest, game.end())):
        told = quote(rest[game.end() :].strip())
        raise Unreadable(f"The blinds in {told} cannot be read. {_encoding_hint(rest)}".strip())

    code, sign = re.search(r"\b(?!CAP)[A-Z]{3}\b", stakes[3]), re.match(SIGN, stakes[2])
    if "tournament" in rest.lower() or number.startswith(("TM", "SG")):
        unit = money.TOURNAMENT
    else:
        unit = code[0] if code else money.CURRENCIES[sign[0].strip()] if sign else money.PLAY
    return Header(
        site, number, hundredths(stakes[1]), hundredths(stakes[2]), unit, _played(rest[stakes.end() :])
    )


def _encoding_hint(text: str) -> str:
    lost = re.search(r"\((?:\?|[^\x00-\x7f]{1,4})\d", text)
    return "The currency sign was lost when the file was saved in another encoding." if lost else ""


def _played(text: str) -> datetime | None:
    try:
        found = _DATE.search(text)
        return datetime(*(int(part or 0) for part in found.groups())) if found else None  # type: ignore[arg-type]
    except ValueError:
        return None
