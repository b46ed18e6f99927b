"""For a club's pages, and for the link from a game to its club."""

from django import template
from django.http import HttpRequest

from games.lobby.accounts.visitors import visitor_of
from games.lobby.clubs import amounts
from games.lobby.clubs.corrections import write_result
from games.lobby.clubs.parts import Leaderboard
from games.lobby.clubs.records import Club
from games.lobby.clubs.services import clubs

register = template.Library()
register.filter("money", amounts.write)
register.filter("result", write_result)


@register.filter
def net(hundredths: int | None, decimals: int | None = None) -> str:
    return "" if hundredths is None else amounts.write_signed(hundredths, decimals)


@register.filter
def tone(hundredths: int | None) -> str:
    """A class that colours an amount, with a space before it."""
    if not hundredths:
        return ""
    return " gain" if hundredths > 0 else " loss"


@register.simple_tag
def luck(hundredths: int | None, leaderboard: Leaderboard, money_places: int) -> str:
    """To whole points of dice, to hundredths of a starting stack, or as the money beside it is written."""
    if leaderboard.has_places:
        return net(hundredths, 0 if leaderboard.has_scores else 2)
    return net(hundredths, money_places)


@register.filter
def size(hundredths: int) -> str:
    """An amount without its sign."""
    return amounts.write(abs(hundredths))


@register.simple_tag
def club_of(request: HttpRequest, game_id: str) -> Club | None:
    """Only for a member of it."""
    return clubs.of_game(game_id, visitor_of(request))
