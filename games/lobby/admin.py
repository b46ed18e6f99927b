"""The admin's view of saved games. The host often plays, so it shows only what a spectator saw."""

import re
from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.html import format_html_join
from django.utils.safestring import SafeString
from django_tasks_db.admin import DBTaskResult  # type: ignore[attr-defined]

from games.kit.words import upper_first
from games.lobby.accounts import services as accounts
from games.lobby.accounts.repository import visitors
from games.lobby.clubs import admin as _club_admin  # noqa: F401  Django finds it through this module.
from games.lobby.models import LogEntry, Participant, Run, SavedGame, Visitor
from games.lobby.registry import all_games, game_choices, game_named, winning_hand_choices
from games.lobby.saved.records import Audience

LOG_PAGE = 200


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


class KindFilter(RegistryFilter):
    title = parameter_name = "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(kind, upper_first(kind)) for kind in game_named(model_admin.model.objects.game).kinds]


class RoundLog(admin.TabularInline[LogEntry, SavedGame]):
    model = LogEntry
    fields = readonly_fields = ("what_happened",)
    can_delete = False

    def get_queryset(self, request: HttpRequest) -> QuerySet[LogEntry]:
        entries = LogEntry.objects.filter(audience=Audience.ALL).prefetch_related("game__participants")
        if request.method == "POST":
            return entries
        after = request.GET.get("after", "")
        first = int(after) if re.fullmatch("[0-9]{1,9}", after) else 0
        return entries.filter(number__gt=first, number__lte=first + LOG_PAGE)

    def what_happened(self, entry: LogEntry) -> SafeString:
        names = [each.name for each in entry.game.participants.all() if each.seat is not None]
        context = {"event": entry, "names": names, "setup": entry.game.setup}
        return render_to_string(f"{entry.game.game}/event.html", context)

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
    search_fields = ["title", "result", "slug__exact"]
    search_help_text = "A title, a player's name, a hand such as “Full House”, or the id in a game's address."
    show_full_result_count = False
    readonly_fields = [
        "slug",
        "game_name",
        "kind",
        "players",
        "cards",
        "result",
        "created",
        "kept_by",
        "log_pages",
    ]
    fields = ["title", *readonly_fields]
    inlines = [RoundLog]

    class Media:
        css = {
            "all": [
                "css/cards.css",
                *(path for game in all_games() for path in game.admin_styles),
            ]
        }

    def get_queryset(self, request: HttpRequest) -> QuerySet[SavedGame]:
        """Not the tables of a tournament in play, since deleting one would take its players' chips."""
        return super().get_queryset(request).exclude(parent__in_play=True)

    def get_search_results(
        self, request: HttpRequest, games: QuerySet[SavedGame], text: str
    ) -> tuple[QuerySet[SavedGame], bool]:
        """Search players' names too, by a subquery. Django's join would need repeats weeded out."""
        found, _ = super().get_search_results(request, games, text)
        played = Participant.objects.filter(name__icontains=text.strip()).values("game_id")
        return (found | games.filter(pk__in=played) if text.strip() else found), False

    @admin.display(description="game", ordering="game")
    def game_name(self, saved: SavedGame) -> str:
        return game_choices()[saved.game]

    def cards(self, saved: SavedGame) -> SafeString:
        return render_to_string(f"{saved.game}/preview.html", {"preview": saved.preview})

    def kept_by(self, saved: SavedGame) -> str:
        return ", ".join(
            map(str, Visitor.objects.filter(places__game=saved).distinct().select_related("user"))
        )

    @admin.display(description="round log entries")
    def log_pages(self, saved: SavedGame) -> SafeString:
        total = saved.log.count()
        pages = ((after, after + 1, min(after + LOG_PAGE, total)) for after in range(0, total, LOG_PAGE))
        return format_html_join(", ", '<a href="?after={}">{}–{}</a>', pages)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


@admin.register(Run)
class RunAdmin(admin.ModelAdmin[Run]):
    list_display = fields = readonly_fields = (
        "title",
        "visitor",
        "game",
        "status",
        "done",
        "total",
        "created",
    )
    list_select_related = ["visitor__user"]
    list_filter = ["status", "created"]
    search_fields = ["title"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


admin.site.unregister([User, DBTaskResult])


@admin.register(User)
class AccountAdmin(UserAdmin[User]):
    """Deleting an account here does all that its owner's own deleting would."""

    list_display = ["username", "is_staff", "is_active", "date_joined", "last_login"]

    def get_deleted_objects(
        self, users: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        return (
            [f"{user}, with {accounts.describe(visitors.of_user(user.pk))}" for user in users],
            {},
            set(),
            [],
        )

    def delete_model(self, request: HttpRequest, user: User) -> None:
        accounts.erase(visitors.of_user(user.pk))

    def delete_queryset(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            self.delete_model(request, user)
