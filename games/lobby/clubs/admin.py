"""Clubs in the admin. Results are corrected on the site, where the correction shows."""

from typing import Any

from django.contrib import admin
from django.db.models import Count, QuerySet
from django.http import HttpRequest

from games.kit.words import counted
from games.lobby.clubs import amounts
from games.lobby.clubs.models import (
    Club,
    ClubCorrection,
    ClubMember,
    ClubNight,
    ClubPayment,
    ClubResult,
    ClubSeason,
)
from games.lobby.clubs.repository import clubs


class ReadOnly:
    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class ReadOnlyInline(ReadOnly, admin.TabularInline[Any, Any]):
    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return True  # Whoever may open the parent may read it.


class Members(ReadOnlyInline):
    model = ClubMember
    fields = ["name", "visitor", "is_organiser"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[ClubMember]:
        return super().get_queryset(request).select_related("visitor__user")


class Seasons(ReadOnlyInline):
    model = ClubSeason


class Results(ReadOnlyInline):
    model = ClubResult
    verbose_name_plural = "results, with money and luck in hundredths"

    def get_queryset(self, request: HttpRequest) -> QuerySet[ClubResult]:
        return super().get_queryset(request).select_related("member")


class Corrections(ReadOnlyInline):
    model = ClubCorrection


@admin.register(Club)
class ClubAdmin(admin.ModelAdmin[Club]):
    list_display = ["name", "names", "created"]
    search_fields = ["name", "slug__exact"]
    readonly_fields = ["slug", "invitation", "created"]
    fields = ["name", *readonly_fields]
    inlines = [Members, Seasons]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        return super().get_queryset(request).annotate(Count("members"))

    def names(self, club: Any) -> int:
        return int(club.members__count)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_deleted_objects(
        self, doomed: Any, request: HttpRequest
    ) -> tuple[list[str], dict[str, int], set[str], list[str]]:
        return [f"{club}, with {counted(club.nights.count(), 'night')}" for club in doomed], {}, set(), []

    def delete_model(self, request: HttpRequest, club: Club) -> None:
        clubs.delete(club.pk)

    def delete_queryset(self, request: HttpRequest, doomed: QuerySet[Club]) -> None:
        for club in doomed:
            self.delete_model(request, club)


@admin.register(ClubMember)
class MemberAdmin(admin.ModelAdmin[ClubMember]):
    """For a club whose only organiser has lost their device, and cannot make another."""

    list_display = ["name", "club", "visitor", "is_organiser"]
    list_select_related = ["club", "visitor__user"]
    search_fields = ["name", "club__name"]
    readonly_fields = ["name", "club", "visitor"]
    fields = [*readonly_fields, "is_organiser"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(ClubNight)
class NightAdmin(ReadOnly, admin.ModelAdmin[ClubNight]):
    list_display = fields = ("title", "club", "leaderboard", "date", "counts", "adds_debts")
    list_select_related = ["club"]
    search_fields = ["title", "club__name"]
    inlines = [Results, Corrections]


@admin.register(ClubPayment)
class PaymentAdmin(ReadOnly, admin.ModelAdmin[ClubPayment]):
    list_display = fields = (
        "club",
        "payer",
        "payee",
        "written_amount",
        "created",
        "marked_by",
        "taken_back_by",
    )
    list_select_related = ["club", "payer", "payee"]
    search_fields = ["club__name"]

    @admin.display(description="amount")
    def written_amount(self, payment: ClubPayment) -> str:
        return amounts.write(payment.amount)
