from typing import ClassVar

from games.lobby.models import GameManager, SavedGame


class SavedDeal(SavedGame):
    """Hold'em's share of the saved games. `repository` gives its setup and round log their shape."""

    objects: ClassVar[GameManager] = GameManager("poker")

    class Meta:
        proxy = True
