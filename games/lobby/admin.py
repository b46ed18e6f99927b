"""The admin's view of saved games. The host often plays, so it shows only what a spectator saw."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.kit.words import upper_first
from games.lobby.models import LogEntry, SavedGame
from games.lobby.records import Audience
from games.lobby.registry import game_choices, winning_hand_choices


class RegistryFilter(admin.SimpleListFilter):
    """Takes its choices from the games, where Django would scan the table for them."""

    def queryset(self, request: HttpRequest, queryset: QuerySet[SavedGame]) -> QuerySet[SavedGame]:
        return queryset.filter(**{str(self.parameter_name): self.value()}) if self.value() else queryset


class GameFilter(RegistryFilter):
    title = parameter_name = "game"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return list(game_choices().items())


class WinningHandFilter(RegistryFilter):
    title, parameter_name = "winning hand", "winning_hand"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(slug, upper_first(label)) for slug, label in winning_hand_choices().items()]


class RoundLog(admin.TabularInline[LogEntry, SavedGame]):
    model = LogEntry
    fields = readonly_fields = ("what_happened",)
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        return LogEntry.objects.filter(audience=Audience.ALL).prefetch_related("game")

    def what_happened(self, entry: LogEntry) -> SafeString:
        return render_to_string(f"{entry.game.game}/event.html", {"event": entry, "setup": entry.game.setup})

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True  # Whoever may open the game may read its log.

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(SavedGame)
class SavedGameAdmin(admin.ModelAdmin[SavedGame]):
    list_display = ["title", "game_name", "players", "cards", "result", "created"]
    list_filter = [GameFilter, WinningHandFilter, "created"]
    list_per_page = 50
    date_hierarchy = "created"
    search_fields = ["title", "result", "slug__exact", "participants__name"]
    search_help_text = "A title, a player's name, a hand such as “Full House”, or the id in a game's address."
    show_full_result_count = False
    readonly_fields = ["slug", "game_name", "kind", "players", "cards", "result", "created"]
    fields = ["title", *readonly_fields]
    inlines = [RoundLog]

    class Media:
        css = {"all": ["css/cards.css", "css/admin.css"]}

    @admin.display(description="game", ordering="game")
    def game_name(self, saved: SavedGame) -> str:
        return game_choices()[saved.game]

    def cards(self, saved: SavedGame) -> SafeString:
        return render_to_string(f"{saved.game}/preview.html", {"preview": saved.preview})

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
