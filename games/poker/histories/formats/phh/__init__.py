"""The Poker Hand History format, which is also what we export."""

from games.poker.histories.formats.base import Format
from games.poker.histories.formats.phh import reader

TOML = Format(name="phh", signature=reader.SIGNATURE, split=reader.split, read=reader.read)
