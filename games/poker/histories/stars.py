"""The PokerStars layout, which GGPoker shares."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TextIO

from games.kit.words import quote
from games.poker.histories.closing import close, from_the_button, seat_named
from games.poker.histories.hand import POKERSTARS, Hand, Raw, Unreadable
from games.poker.histories.ledger import Ledger
from games.poker.histories.money import AMOUNT, hundredths
from games.poker.histories.splitting import split_at
from games.poker.histories.stars_header import START, read_header
from games.poker.histories.stars_play import Play, Said

SIGNATURE = re.compile(rf"{START.pattern}|^\s{{0,9}}\*\*\* HOLE CARDS", re.M)
# Files that are joined may have no line break between them. A header in chat has a closing quote after it.
_START = re.compile(rf"(?:{START.pattern})(?![^\n]{{0,400}}\"[ \t]*\n(?![ \t\"]*Table ))")
_TABLE = re.compile(r"Table '(.*)'.*?(?:Seat #(\d{1,2}) is the button|$)")
_SEAT = re.compile(
    rf"Seat (\d{{1,2}}): (.+) \(({AMOUNT})(?: in chips[^)]*|, [^)]* bounty|)\)"
    r"(?: is sitting out| out of hand.*)?$"
)
_ODD_SPACES = str.maketrans("\xa0\u202f\t", "   ", "\ufeff\x1a\x00")
_PLAYING = re.compile(
    r"(.{1,60}?)(?:: (?:posts|folds|checks|calls|bets|raises)\b[^\"]*| collected \S+ from .*pot\S*)"
)
_PRESENT = (
    "posts",
    "straddle",
    "folds",
    "checks",
    "calls",
    "bets",
    "raises",
    "shows",
    "mucks",
    "collected",
    "Bet",
)


LONGEST_LINE = 600
"""Only chat is longer, and on a very long line some patterns would take minutes."""


class _Seat(NamedTuple):
    chair: int
    stack: int


def split(text: TextIO) -> Iterator[Raw]:
    for raw in split_at(_START, POKERSTARS, text):
        if (
            raw.layout
            and not START.match(raw.text)
            and not re.search(r"\*\*\* [A-Z]{4}|Seat \d+: ", raw.text)
        ):
            continue  # Such as the greeting of an email.
        yield raw
        summary = raw.text.find("*** SUMMARY")
        if summary >= 0 and (stray := raw.text.find("*** HOLE CARDS", summary)) >= 0:
            reason = "It is cut off, or is from another site: its first line is missing."
            yield Raw(raw.line + raw.text.count("\n", 0, stray), "", reason)


def read(text: str) -> Hand:
    lines = _lines(text)
    try:
        return _read(lines, other_way=False)
    except Unreadable as first:
        # A late small blind may be dead or live, and a straddle a total or an addition. The money tells.
        if text.count("posts small blind") + text.count("straddle") < 2 - ("straddle" in text):
            raise
        try:
            return _read(lines, other_way=True)
        except Unreadable:
            raise first from None


def _lines(text: str) -> list[str]:
    if not text.isascii() or "\t" in text or "\x1a" in text:
        text = text.translate(_ODD_SPACES)
    lines = [line for each in text.split("\n") if (line := each.strip()[:LONGEST_LINE])]
    if '"' in text:  # A spreadsheet puts quotes round a line that has a comma.
        lines = [
            line[1:-1].replace('""', '"').strip() if line[0] == line[-1] == '"' else line for line in lines
        ]
    return lines


def _read(lines: Sequence[str], *, other_way: bool) -> Hand:
    header = read_header(lines[0] if lines else "")
    end = next((at for at, line in enumerate(lines) if line.startswith("*** SUMMARY")), None)
    if end is None:
        raise Unreadable("It is cut off before its summary.")
    if any(line.lower().startswith("hand cancel") for line in lines[end - 2 : end + 2]):
        raise Unreadable("The site cancelled this hand.")
    table = _TABLE.match(lines[1])
    seats, at = dict[str, _Seat](), 2 if table else 1
    while found := _SEAT.match(lines[at]):
        if found[2] in seats:
            raise Unreadable("Two players have the same name.")
        seats[found[2]] = _Seat(int(found[1]), hundredths(found[3]))
        at += 1
    if not seats:
        raise Unreadable(f"Its seats cannot be read, from {quote(lines[at])}.")

    said = _who_says_what(lines[at:end], seats)
    # A seat that is sitting out may be dealt in or not, and only the action tells.
    present = {name for name, words in said if name and words.startswith(_PRESENT)}
    button = int(table[2]) if table and table[2] else _chair_before_the_blinds(said, seats, len(present))
    names = from_the_button({name: seat.chair for name, seat in seats.items() if name in present}, button)
    places = {name: seat for seat, name in enumerate(names)}
    ledger = Ledger(names, [seats[name].stack for name in names], header.big_blind)
    play = Play(ledger, places, header.small_blind, other_way)
    play.follow(said)
    play.summarise(lines[end + 1 :], {seats[name].chair: seat for name, seat in places.items()})
    return close(
        ledger,
        play.payout,
        small_blind=header.small_blind,
        unit=header.unit,
        format=header.format,
        id=header.id,
        button=len(names) - 1 if seats[names[-1]].chair == button else None,
        played=header.played,
        table=table[1] if table else "",
        you=play.you,
    )


def _who_says_what(lines: Sequence[str], seats: dict[str, _Seat]) -> list[Said]:
    """A name may hold any words, so each line is matched against the seats, the longest name first."""
    said, names = list[Said](), sorted(seats, key=len, reverse=True)
    plain = not any(":" in name or " " in name for name in names)
    for line in lines:
        name, _, words = line.partition(": ")
        if plain and name in seats:
            said.append((name, words))
        elif line.startswith(("*** ", "Dealt to ", "Uncalled bet (")) and name not in seats:
            said.append((None, line))
        else:
            said.append(_said(line, names))
    return said


def _said(line: str, names: Sequence[str]) -> Said:
    for name in names:
        if line.startswith(name):
            rest = line[len(name) :]
            if rest.startswith(": "):
                return name, rest[2:]
            if rest.startswith((" collected ", " cashed out ")):
                return name, rest[1:]
            if rest.startswith(" said, "):
                return None, ""
    if ' said, "' not in line and (stranger := _PLAYING.fullmatch(line)):
        seat_named({}, stranger[1])
    return None, line


def _chair_before_the_blinds(said: Sequence[Said], seats: dict[str, _Seat], players: int) -> int:
    """For a file that names no button."""
    chair = next((seats[name].chair for name, words in said if name and " blind" in words), 1)
    return (
        chair
        if players == 2
        else max(seats.values(), key=lambda seat: (seat.chair < chair, seat.chair)).chair
    )
