from typing import ClassVar

from django.db import models

from games.lobby.models import SavedGame


class SavedDealManager(models.Manager["SavedDeal"]):
    def get_queryset(self) -> models.QuerySet["SavedDeal"]:
        return super().get_queryset().filter(game="poker")


class SavedDeal(SavedGame):
    """Hold'em's share of the saved games. `repository` gives its setup and round log their shape."""

    objects: ClassVar[SavedDealManager] = SavedDealManager()

    class Meta:
        proxy = True
