"""Hand histories from other sites. docs/histories.md describes the formats."""

from games.poker.histories.hand import Hand, Skipped
from games.poker.histories.reading import read_file, read_text

__all__ = ["Hand", "Skipped", "read_file", "read_text"]
