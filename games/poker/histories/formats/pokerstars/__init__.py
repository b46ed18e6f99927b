"""The PokerStars layout, which GGPoker, ClubGG and others share."""

from games.poker.histories.formats.base import Format
from games.poker.histories.formats.pokerstars import reader

TEXT = Format(name="pokerstars", signature=reader.SIGNATURE, split=reader.split, read=reader.read)
