"""Cutting a file in the PokerStars layout into hands, and reading one."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TextIO

from games.kit.words import quote
from games.poker.histories.builder import HandBuilder
from games.poker.histories.closing import close, from_the_button, not_seated
from games.poker.histories.formats.base import BadText, HandText
from games.poker.histories.formats.pokerstars.actions import ActionReader, Said
from games.poker.histories.formats.pokerstars.header import START, read_header
from games.poker.histories.formats.splitting import lines_of, split_at
from games.poker.histories.history import HandHistory, Unreadable
from games.poker.histories.money import AMOUNT, hundredths

SIGNATURE = re.compile(rf"{START.pattern}|^\s{{0,9}}\*\*\* HOLE CARDS", re.M)
# Files that are joined may have no line break between them. A header in chat has a closing quote after it.
_START = re.compile(rf"(?:{START.pattern})(?![^\n]{{0,400}}\"[ \t]*\n(?![ \t\"]*Table ))")
_TABLE = re.compile(r"Table '(.*)'.*?(?:Seat #(\d{1,2}) is the button|$)")
_SEAT = re.compile(
    rf"Seat (\d{{1,2}}): (.+) \(({AMOUNT})(?: in chips[^)]*|, [^)]* bounty|)\)"
    r"(?: is sitting out| out of hand.*)?$"
)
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
"""The words that show that a player was dealt in."""


class _Seat(NamedTuple):
    chair: int
    """The site's own number for the place at the table."""
    stack: int


def split(text: TextIO) -> Iterator[HandText | BadText]:
    """A file's hands, each from its header to the next."""
    for part in split_at(_START, text):
        if isinstance(part, BadText):
            yield part
            continue
        if not START.match(part.text) and not re.search(r"\*\*\* [A-Z]{4}|Seat \d+: ", part.text):
            continue  # Such as the greeting of an email.
        yield part
        summary = part.text.find("*** SUMMARY")
        if summary >= 0 and (stray := part.text.find("*** HOLE CARDS", summary)) >= 0:
            reason = "It is cut off, or is from another site: its first line is missing."
            yield BadText(part.line + part.text.count("\n", 0, stray), reason)


def read(text: str) -> HandHistory:
    """One hand, under the first reading by which its money adds up."""
    lines = lines_of(text)
    try:
        return _read(lines, second_reading=False)
    except Unreadable as first:
        # A late small blind may be dead or live, and a straddle a total or an addition. The money tells.
        if text.count("posts small blind") < 2 and "straddle" not in text:
            raise
        try:
            return _read(lines, second_reading=True)
        except Unreadable:
            raise first from None


def _read(lines: Sequence[str], *, second_reading: bool) -> HandHistory:
    header = read_header(lines)
    end = next((at for at, line in enumerate(lines) if line.startswith("*** SUMMARY")), None)
    if end is None:
        raise Unreadable("It is cut off before its summary.")
    if any(line.lower().startswith("hand cancel") for line in lines[end - 2 : end + 2]):
        raise Unreadable("The site cancelled this hand.")
    table = _TABLE.match(lines[1])
    first_seat = 2 if table else 1
    seats = _read_seats(lines[first_seat:])

    said = _who_says_what(lines[first_seat + len(seats) : end], seats)
    # A seat that is sitting out may be dealt in or not, and only the action tells.
    present = {name for name, words in said if name and words.startswith(_PRESENT)}
    button = int(table[2]) if table and table[2] else _chair_before_the_blinds(said, seats, len(present))
    names = from_the_button({name: seat.chair for name, seat in seats.items() if name in present}, button)
    places = {name: seat for seat, name in enumerate(names)}
    stacks = [seats[name].stack for name in names]
    builder = HandBuilder(names, stacks, header.big_blind, header.variant, header.limit)
    actions = ActionReader(builder, places, small_blind=header.small_blind, second_reading=second_reading)
    actions.follow(said)
    actions.summarise(lines[end + 1 :], {seats[name].chair: seat for name, seat in places.items()})
    return close(
        builder,
        actions.payout,
        small_blind=header.small_blind,
        unit=header.unit,
        format=header.format,
        id=header.id,
        button=len(names) - 1 if seats[names[-1]].chair == button else None,
        table=table[1] if table else "",
        you=actions.you,
        when=header.when,
    )


def _read_seats(lines: Sequence[str]) -> dict[str, _Seat]:
    """The list of seats that these lines start with, by name."""
    seats: dict[str, _Seat] = {}
    for line in lines:
        if not (found := _SEAT.match(line)):
            break
        chair, name, stack = found.groups()
        if name in seats:
            raise Unreadable("Two players have the same name.")
        seats[name] = _Seat(chair=int(chair), stack=hundredths(stack))
    if not seats:
        raise Unreadable(f"Its seats cannot be read, from {quote(lines[0])}.")
    return seats


def _who_says_what(lines: Sequence[str], seats: dict[str, _Seat]) -> list[Said]:
    """Each line, parted into its player and their words.

    A name may hold any words, so each line is matched against the seats, the longest name first.
    """
    said: list[Said] = []
    names = sorted(seats, key=len, reverse=True)
    names_are_plain = not any(":" in name or " " in name for name in names)
    for line in lines:
        name, _, words = line.partition(": ")
        if names_are_plain and name in seats:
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
        raise not_seated(stranger[1])
    return None, line


def _chair_before_the_blinds(said: Sequence[Said], seats: dict[str, _Seat], players: int) -> int:
    """The button's chair, for a file that names none. Heads-up, the button posts the first blind."""
    chair = next((seats[name].chair for name, words in said if name and " blind" in words), 1)
    if players == 2:
        return chair
    chairs = [seat.chair for seat in seats.values()]
    return max([each for each in chairs if each < chair] or chairs)
