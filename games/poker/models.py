from typing import ClassVar

from django.db import models

from games.kit.names import LONGEST_NAME
from games.lobby.models import GameManager, SavedGame, Visitor


class SavedDeal(SavedGame):
    """Hold'em's share of the saved games. `repository` gives its setup and round log their shape."""

    objects: ClassVar[GameManager] = GameManager("poker")

    class Meta:
        proxy = True


class SavedRange(models.Model):
    visitor = models.ForeignKey(Visitor, models.CASCADE, db_index=False, related_name="ranges")
    name = models.CharField(max_length=LONGEST_NAME)
    text = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["visitor", "name"], name="one_range_a_name")]

    def __str__(self) -> str:
        return self.name
