"""Hand histories from other sites. docs/histories.md describes the formats."""

from games.poker.histories.history import HandHistory, Skipped
from games.poker.histories.reading import read_file, read_text

Hand = HandHistory
"""Its public name."""

__all__ = ["Hand", "Skipped", "read_file", "read_text"]
