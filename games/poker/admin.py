from django.contrib import admin

from games.lobby.admin import SavedGameAdmin, WinningHandFilter
from games.poker.models import SavedDeal


@admin.register(SavedDeal)
class SavedDealAdmin(SavedGameAdmin):
    list_display = ["title", "players", "cards", "result", "created"]
    list_filter = [WinningHandFilter, "kind", "created"]
