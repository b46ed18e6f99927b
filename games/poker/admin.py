from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.lobby.admin import KindFilter, SavedGameAdmin, WinningHandFilter
from games.poker.models import HandImport, SavedDeal
from games.poker.services import imports


@admin.register(SavedDeal)
class SavedDealAdmin(SavedGameAdmin):
    list_display = ["title", "players", "cards", "result", "created"]
    list_filter = [WinningHandFilter, KindFilter, "created"]


@admin.register(HandImport)
class HandImportAdmin(admin.ModelAdmin[HandImport]):
    """Imported hands are private, so the host sees only how many there are."""

    list_display = fields = readonly_fields = ("title", "visitor", "added", "known", "skipped", "created")
    list_select_related = ["visitor__user"]
    list_filter = ["created"]
    search_fields = ["title"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(
        self, batches: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        return [str(batch) for batch in batches], {}, set(), []

    def delete_model(self, request: HttpRequest, batch: HandImport) -> None:
        imports.delete(batch.slug, batch.visitor_id)
        imports.work(batch.slug, float("inf"))

    def delete_queryset(self, request: HttpRequest, batches: QuerySet[HandImport]) -> None:
        for batch in batches:
            self.delete_model(request, batch)
