from django.urls import path

from games.yahtzee.views import people, setup, tools

urlpatterns = [
    path("", setup.play, name="setup"),
    path("scorepad/", setup.scorepad, name="scorepad"),
    path("scorepad/blank/", tools.blank_card, name="blank-card"),
    path("people/", people.scores, name="scores"),
    path("score/", tools.score, name="score"),
    path("coach/", tools.coach, name="coach"),
    path("rules/", tools.rules, name="rules"),
]
