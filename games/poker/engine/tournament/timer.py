"""How far a tournament has got through its levels."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.poker.engine.tournament.config import Level


@dataclass(frozen=True)
class Timer:
    level: int = 0
    """A place in the list of levels."""
    spent: float = 0
    """The seconds of it that have gone. Added time can make it negative."""
    played: float = 0
    """All the seconds for which it has run."""

    def after(self, seconds: float, levels: Sequence[Level]) -> "Timer":
        level, spent = self.level, self.spent + seconds
        while level < len(levels) - 1 and spent >= levels[level].seconds:
            level, spent = level + 1, spent - levels[level].seconds
        return Timer(level, spent, self.played + seconds)

    def seconds_left(self, levels: Sequence[Level]) -> float | None:
        """None in the last level, which lasts to the end."""
        return None if self.level == len(levels) - 1 else levels[self.level].seconds - self.spent
