"""Dealing, hunting, judging a showdown, and testing the shuffle."""

from typing import NamedTuple

from games.lobby.web.forms import PageForm, Text, TextList, WholeNumber
from games.poker.engine.ranking.categories import parse_hand_name
from games.poker.engine.ranking.dealing import MIN_PLAYERS
from games.poker.forms.fields import GameForm, Parsed, RequiredNumber, Seed, filled_rows

USUAL_SHUFFLES = 100_000


class TableSizeForm(PageForm):
    players = RequiredNumber("The number of players", default="10")


class DealForm(GameForm):
    players = RequiredNumber("The number of players")
    seed = Seed()


class HuntForm(PageForm):
    handname = Parsed(parse_hand_name, default="straightflush")
    start = WholeNumber("The number of deals already tried", default=0)
    players = RequiredNumber("The number of players")
    seed = Seed()

    def chosen_hand(self) -> str:
        """The hand's slug, even if another field is at fault, or nothing if it names no hand."""
        if self.has_error("handname"):
            return ""
        return str(self.cleaned_data["handname"])


class HandRow(NamedTuple):
    name: str = ""
    hand: str = ""


class ShowdownForm(GameForm):
    """A board, and a name and a hand for each player."""

    board = Text()
    name = TextList()
    hand = TextList()

    def rows(self) -> list[HandRow]:
        """The players as they were typed, less the blank rows."""
        return [HandRow(name, hand) for name, hand in filled_rows(self.value("name"), self.value("hand"))]

    def rows_to_show(self) -> list[HandRow]:
        """The players and a spare row, so that another can be added without JavaScript."""
        rows = self.rows()
        wanted = min(max(MIN_PLAYERS, len(rows) + 1), self.game().most_players)
        return rows + [HandRow()] * (wanted - len(rows))


class ShuffleForm(PageForm):
    shuffles = WholeNumber("The number of shuffles", default=USUAL_SHUFFLES)

    def typed(self) -> str:
        """The text to show in the field."""
        return str(self.data.get("shuffles", f"{USUAL_SHUFFLES:,}"))
