from django.urls import path

from games.yahtzee.views import setup, tools

app_name = "yahtzee"

urlpatterns = [
    path("", setup.play, name="setup"),
    path("scorepad/", setup.scorepad, name="scorepad"),
    path("score/", tools.score, name="score"),
    path("coach/", tools.coach, name="coach"),
    path("rules/", tools.rules, name="rules"),
]
