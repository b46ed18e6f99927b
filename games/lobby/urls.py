from django.contrib.auth.views import LogoutView
from django.urls import include, path

from games.lobby.accounts import views as accounts
from games.lobby.live import views as live
from games.lobby.runs import views as runs
from games.lobby.saved import views as saved
from games.lobby.web import home

urlpatterns = [
    path("", home.home, name="home"),
    path("saved/", saved.saved_games, name="saved"),
    path("saved/<slug:game_id>/", saved.saved_game, name="saved-game"),
    path("saved/<slug:game_id>/rename/", saved.rename, name="saved-rename"),
    path("saved/<slug:game_id>/delete/", saved.delete, name="saved-delete"),
    path("play/<slug:game_id>/", live.play, name="play"),
    path("play/<slug:game_id>/socket/", live.socket, name="play-socket"),
    path("play/<slug:game_id>/again/", live.play_again, name="play-again"),
    path("clubs/", include("games.lobby.clubs.urls")),
    path("runs/<slug:run_id>/", runs.run, name="run"),
    path("token/", saved.token, name="token"),
    path("account/", accounts.account, name="account"),
    path("account/sign-up/", accounts.sign_up, name="sign-up"),
    path("account/sign-in/", accounts.SignIn.as_view(), name="sign-in"),
    path("account/sign-out/", LogoutView.as_view(next_page="home"), name="sign-out"),
    path("account/password/", accounts.password, name="password"),
    path("account/download/", accounts.download, name="download"),
    path("account/delete/", accounts.delete, name="erase"),
]
