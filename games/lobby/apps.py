from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_in

from games.lobby.db import lookups


class LobbyConfig(AppConfig):
    name = "games.lobby"

    def ready(self) -> None:
        from games.lobby.accounts.visitors import welcome

        user_logged_in.connect(welcome)
        lookups.register()
