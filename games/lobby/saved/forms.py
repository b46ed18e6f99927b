"""What the pages of saved games send."""

from games.lobby.saved.records import Filters
from games.lobby.web.forms import PageForm, Text, WholeNumber


class FilterForm(PageForm):
    search = Text()
    game = Text()
    winning_hand = Text()
    players = WholeNumber("The number of players")
    days = WholeNumber("The number of days")
    page = WholeNumber("The page")

    def filters(self) -> Filters:
        values = self.checked()
        return Filters(
            search=values["search"],
            game=values["game"],
            winning_hand=values["winning_hand"],
            players=values["players"],
            days=values["days"],
        )

    def page_number(self) -> int:
        return self.value("page") or 1


class RenameForm(PageForm):
    title = Text()
