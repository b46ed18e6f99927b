from django.urls import path

from games.lobby.views import home, saved

urlpatterns = [
    path("", home.home, name="home"),
    path("saved/", saved.saved_games, name="saved"),
    path("saved/<slug:game_id>/", saved.saved_game, name="saved-game"),
    path("saved/<slug:game_id>/rename/", saved.rename, name="saved-rename"),
    path("saved/<slug:game_id>/delete/", saved.delete, name="saved-delete"),
    path("token/", saved.token, name="token"),
]
