from django import template

from games.poker import services
from games.poker.views.table import Table

register = template.Library()


@register.inclusion_tag("poker/showcase.html")
def fresh_table(players: int) -> dict[str, object]:
    """A newly dealt table, for the home page."""
    dealt = services.deal_to_river(players)
    return {"table": Table.of(dealt.showdown), "players": players, "seed": str(dealt.seed)}
