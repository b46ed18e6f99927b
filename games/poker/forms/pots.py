"""Side pots, and settling up."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Self

from django.http import QueryDict

from games.kit.errors import InvalidInput
from games.lobby.web.forms import PageForm, Text, TextList, WholeNumber
from games.poker.engine.table.player import LedgerLine
from games.poker.forms.fields import GameForm, filled_rows, padded
from games.poker.services.pots import TypedResult, TypedStake


class PotsForm(GameForm):
    """A name, an amount and a hand for each player, and what they share."""

    name = TextList()
    put_in = TextList()
    hand = TextList()
    board = Text()
    second_board = Text()
    button = WholeNumber("The button")
    chip = Text()

    def rows(self) -> list[TypedStake]:
        """The players as they were typed, less the blank rows, even if a field is at fault."""
        typed = filled_rows(self["name"].data, self["put_in"].data, self["hand"].data)
        return [TypedStake(name, put_in, hand) for name, put_in, hand in typed]

    def rows_to_show(self) -> list[TypedStake]:
        return padded(self.rows(), TypedStake())

    def button_among_players(self) -> int | None:
        """The button's number once the blank rows are gone. As it is sent, it counts them too."""
        row: int | None = self.value("button")
        typed = zip_longest(self["name"].data, self["put_in"].data, self["hand"].data, fillvalue="")
        is_filled = [bool("".join(fields).strip()) for fields in typed]
        if row is None or not 1 <= row <= len(is_filled):
            return row
        if not is_filled[row - 1]:
            raise InvalidInput("The button was on a blank row. Choose the player who has it.", field="button")
        return sum(is_filled[:row])


class SettleForm(PageForm):
    """A name, the buy-ins and the final stack of each player."""

    name = TextList()
    bought = TextList()
    stack = TextList()

    @classmethod
    def from_ledger(cls, ledger: Sequence[LedgerLine], decimals: int) -> Self:
        """The form filled in with a table's people. Bots pay nobody."""
        people = [line for line in ledger if not line.bot]
        return cls.from_rows(
            [TypedResult.of(line.name, line.bought, line.stack, decimals) for line in people]
        )

    @classmethod
    def from_rows(cls, rows: Sequence[TypedResult]) -> Self:
        data = QueryDict(mutable=True)
        for row in rows:
            data.update(row._asdict())
        return cls(data)

    def rows(self) -> list[TypedResult]:
        """The players as they were typed, less the blank rows."""
        typed = filled_rows(self.value("name"), self.value("bought"), self.value("stack"))
        return [TypedResult(name, bought, stack) for name, bought, stack in typed]

    def rows_to_show(self) -> list[TypedResult]:
        return padded(self.rows(), TypedResult())


class LedgerForm(PageForm):
    """The id of a table to settle up. Its ledger itself could be too long for a link."""

    table = Text()
