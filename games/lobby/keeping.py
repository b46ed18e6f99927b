"""For a game that keeps more of a visitor's than their saved games."""

from collections.abc import Iterable, Mapping

from games.lobby.models import SavedGame
from games.lobby.records import Draft, Json


class Keeper:
    def saved(self, draft: Draft, game: SavedGame) -> None:
        """Called in the transaction that saves one of this game's."""

    def dropped(self, game: SavedGame, visitor: int) -> None:
        """Called in the transaction that takes it off a visitor's list."""

    def hand_over(self, giver: int, taker: int) -> None:
        """A guest has signed in, and all that was theirs is the account's."""

    def erase(self, visitor: int) -> None:
        """Delete whatever is too much for one transaction. The rest goes with the visitor's row."""

    def belongings(self, visitor: int) -> Mapping[str, Iterable[Json]]:
        """For the download of all of a visitor's data."""
        return {}

    def counts(self, visitor: int) -> Mapping[str, int]:
        """How many of each thing, by its name in the singular."""
        return {}
