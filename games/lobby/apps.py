from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby.visitors import welcome

        user_logged_in.connect(welcome)
