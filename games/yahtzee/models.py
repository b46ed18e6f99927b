from typing import ClassVar

from games.lobby.models import GameManager, SavedGame


class SavedYahtzeeGame(SavedGame):
    """Yahtzee's share of the saved games. `repository` gives its setup and round log their shape."""

    objects: ClassVar[GameManager] = GameManager("yahtzee")

    class Meta:
        proxy = True
