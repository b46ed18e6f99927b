from django.urls import path
from django.views.generic import TemplateView

from games.highcard.views import game, runs, setup

urlpatterns = [
    path("", setup.set_up, name="setup"),
    path("game/", game.watch, name="game"),
    path("simulate/", setup.simulate, name="simulate"),
    path("simulate/<slug:run_id>/totals.csv", runs.totals, name="totals"),
    path("rules/", TemplateView.as_view(template_name="highcard/rules.html"), name="rules"),
]
