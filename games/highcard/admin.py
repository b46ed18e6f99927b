from django.contrib import admin

from games.highcard.models import SavedCardGame
from games.lobby.admin import KindFilter, SavedGameAdmin


@admin.register(SavedCardGame)
class SavedCardGameAdmin(SavedGameAdmin):
    list_display = ["title", "players", "cards", "result", "created"]
    list_filter = [KindFilter, "created"]
