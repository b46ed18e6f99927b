"""Cutting a PokerNow log into hands. It is CSV, and as downloaded, its newest entry comes first."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple, TextIO

from games.poker.histories.formats.base import BadText, HandText
from games.poker.histories.formats.pokernow.log_owner import YOUR_HAND, Owner
from games.poker.histories.formats.splitting import BLOCK, LONGEST_HAND, TOO_LONG

SIGNATURE = re.compile(r"-- (?:start|end)ing hand #\d|Player stacks: #\d")
_HEADINGS = re.compile(r"^(?=.{0,99}\bentry\b)(?=.{0,99}\bat\b).*?([,;\t|])", re.I | re.M)
_TIME = re.compile(r"\s*\d{4}-\d\d-\d\d[T ]\d")
_ENTRY = re.compile(r"[A-Za-z]{3}")
_MARKS = re.compile(r"-- starting hand #|Player stacks: #")
_BIG_BLIND = re.compile(r" posts a big blind of ([0-9]{1,12}(?:\.[0-9][0-9])?)(?![0-9. ])")
MOST_IDLE_LINES = 1_000_000
SPARE_LINES, LEAST_MEAN_ENTRY = 1000, 5
"""Past the spare lines, entries must average so many characters a line. Empty lines zip to nothing."""


class _Survey(NamedTuple):
    delimiter: str
    newest_first: bool
    tournament: bool
    big_blind: str
    has_your_hands: bool


class _Entries:
    """The entries of one hand, in the file's order, as they are collected."""

    def __init__(self) -> None:
        self.entries: list[str] = []
        self.size = 0

    def add(self, entry: str) -> None:
        self.size += len(entry) + 1
        if entry and self.size <= LONGEST_HAND:
            self.entries.append(entry)


class _Hand(NamedTuple):
    line: int
    big_blind: str
    """From nearby."""
    time: str
    entries: list[str]
    """The oldest first."""


def split(text: TextIO) -> Iterator[HandText | BadText]:
    """A log's hands.

    The text of each is a JSON list: whether it is a tournament's, a big blind from nearby, its time, and
    its entries, oldest first. If the log tells whose it is, what `Owner.evidence` gives comes last.
    """
    survey, owner = _survey(text), Owner()
    if survey.has_your_hands:
        for hand in _hands(text, survey):
            if isinstance(hand, _Hand):
                owner.watch(hand.entries)
        text.seek(0)
    for hand in _hands(text, survey):
        if isinstance(hand, BadText):
            yield hand
            continue
        parts = [survey.tournament, hand.big_blind, hand.time, hand.entries]
        evidence = owner.evidence(hand.entries)
        yield HandText(hand.line, json.dumps([*parts, evidence] if evidence else parts))


def _hands(text: TextIO, survey: _Survey) -> Iterator[_Hand | BadText]:
    hand = _Entries()
    hand_line, hand_time = 0, ""
    big_blind = survey.big_blind

    def finished() -> Iterator[_Hand | BadText]:
        if hand.size > LONGEST_HAND:
            yield BadText(hand_line, TOO_LONG)
        elif any(SIGNATURE.match(entry) for entry in hand.entries):
            ordered = hand.entries[::-1] if survey.newest_first else hand.entries
            yield _Hand(hand_line, big_blind, hand_time, ordered)

    rows = csv.reader(_lines(text), delimiter=survey.delimiter)
    line = 1
    characters = 0
    while line - hand_line < MOST_IDLE_LINES:
        try:
            row = next(rows)
        except StopIteration:
            yield from finished()
            return
        except csv.Error:  # A cell is too long, and so its hand is.
            row = []
            hand.size = LONGEST_HAND + 1
        entry = _entry_in(row)
        if found := _BIG_BLIND.search(entry):
            big_blind = found[1]

        starts_hand = entry.startswith("-- starting hand #")
        if starts_hand and not survey.newest_first:
            yield from finished()
            hand = _Entries()
        if starts_hand or not hand.size:
            hand_line = line
            hand_time = next((cell for cell in row if _TIME.match(cell)), "")
        hand.add(entry)
        if starts_hand and survey.newest_first:
            yield from finished()
            hand = _Entries()

        line = rows.line_num + 1
        characters += len(entry)
        if line > SPARE_LINES + characters // LEAST_MEAN_ENTRY:
            yield from finished()
            yield BadText(line, "Most lines so far hold no entry, so the rest of the file is left.")
            return
    yield BadText(line, f"No hand starts in {MOST_IDLE_LINES:,} lines, so the rest of the file is left.")


def _lines(text: TextIO) -> Iterator[str]:
    while line := text.readline(LONGEST_HAND).replace("\0", "").replace("\xa0", " "):
        yield line


def _entry_in(row: list[str]) -> str:
    """The row's longest cell with a word in it. A spreadsheet may have moved the columns, or added some."""
    longest = max((cell for cell in row if _ENTRY.search(cell)), key=len, default="")
    return longest.strip().removeprefix("'")


def _survey(text: TextIO) -> _Survey:
    """What must be known of a log before it is split.

    A tournament is named only in its oldest entries, so the whole file is looked through.
    """
    head = block = text.read(BLOCK)
    tournament = has_your_hands = False
    while block:
        tournament = tournament or " is in the tournament with a stack" in block
        has_your_hands = has_your_hands or YOUR_HAND in block
        block = text.read(BLOCK) + text.readline(BLOCK)
    text.seek(0)
    blind = _BIG_BLIND.search(head)
    headings = _HEADINGS.search(head[:4000])
    # With no headings, it is the one that most often comes before a time's year.
    delimiter = headings[1] if headings else max(",;\t", key=lambda each: head.count(f"{each}20"))
    return _Survey(
        delimiter=delimiter,
        newest_first=_is_newest_first(head),
        tournament=tournament,
        big_blind=blind[1] if blind else "0",
        has_your_hands=has_your_hands,
    )


def _is_newest_first(head: str) -> bool:
    """Whether a hand's stacks come before its start. In time they are the entry just after it."""
    marks = [(head.count("\n", 0, found.start()), found[0]) for found in islice(_MARKS.finditer(head), 8)]
    gaps = [(next_line - line, mark) for (line, mark), (next_line, _) in pairwise(marks)]
    if not gaps:
        return True
    _, first_of_closest_pair = min(gaps)
    return first_of_closest_pair.startswith("Player stacks")
