from django.conf import settings
from django.contrib import admin
from django.contrib.auth.decorators import login_not_required
from django.urls import include, path
from django.views.decorators.csrf import csrf_exempt
from django.views.generic import RedirectView

from cardsite import errors
from cardsite.api import api
from cardsite.health import healthz
from games.lobby.registry import all_games

admin.site.site_header = admin.site.site_title = "Cardsite admin"
admin.site.index_title = "Saved games and people"
admin.site.enable_nav_sidebar = False  # Rows of cards need the width.
admin.site.final_catch_all_view = False  # It would hide addresses from `optional_final_slash`.

urlpatterns = [
    *(path(f"{game.label}/", include((list(game.parts.urls), game.label))) for game in all_games()),
    path("", include("games.lobby.urls")),
    path(
        "api/v1/",
        csrf_exempt(RedirectView.as_view(pattern_name="api:openapi-view", http_method_names=["get"])),
    ),
    path("api/v1/", api.urls),
    path("admin/", admin.site.urls),
    path("healthz", healthz),
    path(
        "favicon.ico", login_not_required(RedirectView.as_view(url=f"{settings.STATIC_URL}img/logo.svg"))
    ),  # For the admin.
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
