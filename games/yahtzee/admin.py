from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import URLPattern, path

from games.lobby.admin import KindFilter, SavedGameAdmin
from games.yahtzee.models import SavedYahtzeeGame
from games.yahtzee.repository import people


@admin.register(SavedYahtzeeGame)
class SavedYahtzeeGameAdmin(SavedGameAdmin):
    list_display = ["title", "players", "cards", "result", "created"]
    list_filter = [KindFilter, "created"]
    change_list_template = "yahtzee/admin_list.html"

    def get_urls(self) -> list[URLPattern]:
        return [path("scores/", self.admin_site.admin_view(self.scores)), *super().get_urls()]

    def scores(self, request: HttpRequest) -> HttpResponse:
        if not self.has_view_permission(request):
            raise PermissionDenied
        context = {"title": "Yahtzee scores by name", "tallies": people.tallies(None)}
        return render(request, "yahtzee/admin_scores.html", self.admin_site.each_context(request) | context)
