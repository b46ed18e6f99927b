"""Cutting a stream of text into hands, without ever holding much more than one."""

import re
from collections.abc import Iterator
from typing import TextIO

from games.poker.histories.hand import Raw

LONGEST_HAND = 100 * 1024
TOO_LONG = "It is longer than the limit of 100 KB for one hand."
BLOCK = 256 * 1024


def split_at(start: re.Pattern[str], layout: str, text: TextIO) -> Iterator[Raw]:
    """Each part begins where `start` matches, but for the first, which is whatever comes before."""
    line, newlines, kept, too_long = 1, 0, "", False

    def add(more: str) -> None:
        nonlocal newlines, kept, too_long
        newlines += more.count("\n")
        kept += more
        if len(kept) > LONGEST_HAND:
            too_long, kept = too_long or len(kept.strip()) > LONGEST_HAND, kept[:LONGEST_HAND]

    def finished() -> Raw:
        return Raw(line, "", TOO_LONG) if too_long else Raw(line, layout, kept)

    while block := text.read(BLOCK) + text.readline(BLOCK):
        done = 0
        for found in start.finditer(block):
            add(block[done : found.start()])
            if kept.strip():
                yield finished()
            line, newlines, kept, too_long, done = line + newlines, 0, "", False, found.start()
        add(block[done:])
    if kept.strip():
        yield finished()
