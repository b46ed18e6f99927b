"""Cutting a stream of text into hands, without ever holding much more than one."""

import re
from collections.abc import Iterator
from typing import TextIO

from games.poker.histories.formats.base import BadText, HandText

LONGEST_HAND = 100 * 1024
TOO_LONG = "It is longer than the limit of 100 KB for one hand."
BLOCK = 256 * 1024
MARGIN = 4096
"""No pattern looks further than this. So much of a block is searched again with the next."""
BEHIND = 16
"""Nor further back than this."""
LONGEST_LINE = 600
"""Only chat is longer, and on a very long line some patterns would take minutes."""
_ODD_SPACES = str.maketrans("\xa0\u202f\t", "   ", "\ufeff\x1a\x00")


class _Part:
    """The text of one hand, as it is collected. No more than `LONGEST_HAND` of it is kept."""

    def __init__(self, line: int) -> None:
        self.line = line
        self.next_line = line
        self.text = ""
        self.too_long = False

    def add(self, more: str) -> None:
        self.next_line += more.count("\n")
        self.text += more
        if len(self.text) > LONGEST_HAND:
            if len(self.text.strip()) > LONGEST_HAND:
                self.too_long = True
            self.text = self.text[:LONGEST_HAND]

    def finished(self) -> HandText | BadText:
        return BadText(self.line, TOO_LONG) if self.too_long else HandText(self.line, self.text)


def split_at(start: re.Pattern[str], text: TextIO) -> Iterator[HandText | BadText]:
    """The text in parts that begin where `start` matches. The first is whatever comes before that."""
    part = _Part(line=1)
    block = ""
    done = 0  # How much of the block has gone into parts.
    ended = False
    while not ended:
        more = text.read(BLOCK)
        ended = not more
        dropped = max(done - BEHIND, 0)
        block = block[dropped:] + more
        done -= dropped
        # A match nearer to the block's end than this may depend on text that has not been read.
        sure = len(block) if ended else max(len(block) - MARGIN, done)
        for found in start.finditer(block, done):
            if found.start() >= sure:
                break
            part.add(block[done : found.start()])
            if part.text.strip():
                yield part.finished()
            part = _Part(line=part.next_line)
            part.add(found[0])
            done = found.end()
        part.add(block[done:sure])
        done = max(done, sure)
    if part.text.strip():
        yield part.finished()


def lines_of(text: str) -> list[str]:
    """The lines that are not blank, without what editors and spreadsheets add."""
    if not text.isascii() or "\t" in text or "\x1a" in text:
        text = text.translate(_ODD_SPACES)
    lines = [line for each in text.split("\n") if (line := each.strip()[:LONGEST_LINE])]
    if '"' in text:  # A spreadsheet puts quotes round a line that has a comma.
        lines = [
            line[1:-1].replace('""', '"').strip() if line[0] == line[-1] == '"' else line for line in lines
        ]
    return lines
