"""Cutting a PokerNow log into hands. It is CSV, and as downloaded, its newest entry comes first."""

import csv
import json
import re
from collections.abc import Iterator
from itertools import islice, pairwise
from typing import NamedTuple, TextIO

from games.poker.histories.hand import POKERNOW, Raw
from games.poker.histories.splitting import BLOCK, LONGEST_HAND, TOO_LONG

SIGNATURE = re.compile(r"-- (?:start|end)ing hand #\d|Player stacks: #\d")
_HEADINGS = re.compile(r"^(?=.{0,99}\bentry\b)(?=.{0,99}\bat\b).*?([,;\t|])", re.I | re.M)
_TIME = re.compile(r"\s*\d{4}-\d\d-\d\d[T ]\d")
_ENTRY = re.compile(r"[A-Za-z]{3}")
_MARKS = re.compile(r"-- starting hand #|Player stacks: #")
_BIG_BLIND = re.compile(r" posts a big blind of ([0-9]{1,12}(?:\.[0-9][0-9])?)(?![0-9. ])")
MOST_IDLE_LINES = 1_000_000


class _Survey(NamedTuple):
    delimiter: str
    newest_first: bool
    tournament: bool
    big_blind: str


def split(text: TextIO) -> Iterator[Raw]:
    """A hand's text is JSON: whether it is a tournament's, a big blind from nearby, its time, and
    its entries, oldest first.
    """
    survey = _survey(text)
    entries, size, line, at, blind = list[str](), 0, 0, "", survey.big_blind

    def finished() -> Iterator[Raw]:
        if size > LONGEST_HAND:
            yield Raw(line, "", TOO_LONG)
        elif any(SIGNATURE.match(entry) for entry in entries):
            ordered = entries[::-1] if survey.newest_first else entries
            yield Raw(line, POKERNOW, json.dumps([survey.tournament, blind, at, ordered]))

    rows = csv.reader(
        iter(lambda: text.readline(LONGEST_HAND).replace("\0", "").replace("\xa0", " "), ""),
        delimiter=survey.delimiter,
    )
    number = 1
    while number - line < MOST_IDLE_LINES:
        try:
            row = next(rows)
        except StopIteration:
            break
        except csv.Error:
            row, size = [], LONGEST_HAND + 1
        # A spreadsheet may have moved the columns, or added some.
        entry = (
            max((cell for cell in row if _ENTRY.search(cell)), key=len, default="").strip().removeprefix("'")
        )
        blind = found[1] if (found := _BIG_BLIND.search(entry)) else blind
        starts = entry.startswith("-- starting hand #")
        if starts and not survey.newest_first:
            yield from finished()
            entries, size = [], 0
        if starts or not size:
            line, at = number, next((cell for cell in row if _TIME.match(cell)), "")
        size += len(entry) + 1
        entries += [entry] if entry and size <= LONGEST_HAND else []
        if starts and survey.newest_first:
            yield from finished()
            entries, size = [], 0
        number = rows.line_num + 1
    else:
        yield Raw(
            number, "", f"No hand starts in {MOST_IDLE_LINES:,} lines, so the rest of the file is left."
        )
        return
    yield from finished()


def _survey(text: TextIO) -> _Survey:
    """A tournament is named only in its oldest entries, so the whole file is looked through first."""
    head = block = text.read(BLOCK)
    tournament = False
    while block and not (tournament := " is in the tournament with a stack" in block):
        block = text.read(BLOCK) + text.readline(BLOCK)
    text.seek(0)
    marks = [(head.count("\n", 0, found.start()), found[0][0]) for found in islice(_MARKS.finditer(head), 8)]
    # A hand's stacks are the entry after its start.
    pairs = sorted((after[0] - before[0], before[1]) for before, after in pairwise(marks))
    blind = _BIG_BLIND.search(head)
    headings = _HEADINGS.search(head[:4000])
    delimiter = headings[1] if headings else max(",;\t", key=lambda each: head.count(f"{each}20"))
    return _Survey(delimiter, not pairs or pairs[0][1] == "P", tournament, blind[1] if blind else "0")
