from typing import ClassVar

from games.lobby.models import GameManager, SavedGame


class SavedCardGame(SavedGame):
    """High Card's share of the saved games. `repository` gives its setup and round log their shape."""

    objects: ClassVar[GameManager] = GameManager("highcard")

    class Meta:
        proxy = True
