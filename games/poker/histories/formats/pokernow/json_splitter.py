"""Cutting PokerNow's JSON export into hands.

It is not parsed whole. So memory stays flat, and a damaged hand or a cut-off end spoils no other.
"""

import re
from collections.abc import Iterator
from typing import TextIO

from games.poker.histories.formats.base import BadText, HandText
from games.poker.histories.formats.splitting import BLOCK, MARGIN, split_at

SIGNATURE = re.compile(r'"(?:handVersion|dealerSeat)"\s{0,9}:')

_GAP = r"\s{0,99}"
_PLAIN_FIELD = rf'"\w{{1,30}}"{_GAP}:{_GAP}(?:"[^"]{{0,80}}"|[\w.-]{{1,30}}){_GAP},{_GAP}'
_HAND_KEY = "handVersion|gameType|smallBlind|bigBlind|dealerSeat|startedAt|players|events"
# An object with a key near its start that only a hand has. Inside a string, the quotes would be escaped.
_START = re.compile(rf'\{{(?={_GAP}(?!"(?:at|type)")(?:{_PLAIN_FIELD}){{0,8}}"(?:{_HAND_KEY})"{_GAP}:)')
_EVENTS = re.compile(rf'"events"{_GAP}:')
_EXPORTER = re.compile(rf'"playerId"{_GAP}:{_GAP}"([\w-]{{1,80}})"')


def split(text: TextIO) -> Iterator[HandText | BadText]:
    """A file's hands. The text of each is a line with the exporting player's id, and then its JSON."""
    exporter = _first_exporter(text)
    for part in split_at(_START, text):
        if isinstance(part, BadText):
            yield part
            continue
        events = list(_EVENTS.finditer(part.text))
        if _START.match(part.text):
            yield HandText(part.line, f"{exporter}\n{part.text}")
            events = events[1:]
        if events:
            line = part.line + part.text.count("\n", 0, events[0].start())
            yield BadText(line, "It is cut off or damaged: its start is missing.")
        if found := _EXPORTER.search(part.text):  # Another export is joined on here.
            exporter = found[1]


def _first_exporter(text: TextIO) -> str:
    """The exporting player's id. It comes before the hands, unless a tool has sorted the keys."""
    block, found = "", None
    while not found and (more := text.read(BLOCK)):
        block = block[-MARGIN:] + more
        found = _EXPORTER.search(block)
    text.seek(0)
    return found[1] if found else ""
