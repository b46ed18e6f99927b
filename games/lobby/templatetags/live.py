"""For the pages of games in play."""

from collections.abc import Mapping

from django import template
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.lobby.live.views import again_context

register = template.Library()


@register.filter
def numbered(parts: Mapping[str, SafeString], name: str) -> SafeString:
    """The parts called `name-0`, `name-1` and so on."""
    return SafeString("".join(html for key, html in parts.items() if key.startswith(f"{name}-")))


@register.inclusion_tag("lobby/live/again.html")
def play_again(request: HttpRequest, game_id: str) -> dict[str, object]:
    """The button on a results page, which also tells of a rematch."""
    return again_context(request, game_id)


@register.simple_block_tag
def confirm(
    content: str, key: str, label: str, name: str = "", value: str = "", number: int = 0
) -> SafeString:
    """A submit button that asks first, with no script. The block says what cannot be undone."""
    context = {"content": content, "id": f"{key}-{number}", "label": label, "name": name, "value": value}
    return render_to_string("components/confirm.html", context)
