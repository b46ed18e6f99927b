"""For a game that keeps more of a visitor's than their saved games."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import datetime

from games.lobby.models import SavedGame
from games.lobby.records import Json
from games.lobby.saved.records import Draft, Event

AfterSaving = Callable[[SavedGame, Collection[int]], None]
"""Called in the transaction that saves a game, with those of its players' visitors who still exist."""


class VisitorData:
    def prepare(self, draft: Draft, created: datetime) -> AfterSaving | None:
        """Work out what else is stored with a game. It runs before the transaction, so it may be slow."""
        return None

    def extended(self, game: SavedGame, log: Sequence[Event]) -> None:
        """Called in the transaction that adds these entries to a saved game."""

    def dropped(self, game: SavedGame, visitor: int) -> None:
        """Called in the transaction that takes it off a visitor's list."""

    def hand_over_most(self, giver: int, taker: int) -> None:
        """A guest is signing in. Give the account whatever of theirs is too much for one transaction."""

    def hand_over(self, giver: int, taker: int) -> None:
        """Called in the transaction that gives the account all the rest."""

    def erase(self, visitor: int) -> None:
        """Delete whatever is too much for one transaction. The rest goes with the visitor's row."""

    def belongings(self, visitor: int) -> Mapping[str, Iterable[Json]]:
        """For the download of all of a visitor's data."""
        return {}

    def counts(self, visitor: int) -> Mapping[str, int]:
        """How many of each thing, by its name in the singular."""
        return {}
