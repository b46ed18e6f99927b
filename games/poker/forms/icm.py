"""The stacks and prizes of a deal."""

from typing import Self

from django.http import QueryDict

from games.kit.money import split_amounts
from games.lobby.web.forms import PageForm, Text, TextList
from games.poker.engine.tournament.view import TournamentView
from games.poker.forms.fields import filled_rows, padded
from games.poker.services.icm import TypedStack


class IcmForm(PageForm):
    name = TextList()
    stack = TextList()
    prizes = Text()
    tournament = Text()
    """The id of one to fill the form in from. All its players could be too many for a link."""

    @classmethod
    def from_tournament(cls, view: TournamentView, *, knows_stacks: bool) -> Self:
        """With those who are left, and the prizes that are. With no buy-in, the payouts stand in for them."""
        left = [player for player in view.still_in if player.chips]
        prizes = [amount for amount in (view.prizes if view.pool else view.payouts)[: len(left)] if amount]
        data = QueryDict(mutable=True)
        data.setlist("name", [player.name for player in left])
        data.setlist("stack", [f"{player.chips:,}" if knows_stacks else "" for player in left])
        data["prizes"] = ", ".join(map(str, prizes))
        return cls(data)

    def rows(self) -> list[TypedStack]:
        return [TypedStack(*row) for row in filled_rows(self.value("name"), self.value("stack"))]

    def rows_to_show(self) -> list[TypedStack]:
        return padded(self.rows(), TypedStack())

    def typed_prizes(self) -> list[str]:
        return split_amounts(self.value("prizes"))
