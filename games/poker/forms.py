"""Reading what Hold'em's pages send."""

from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple, Self

from django.http import QueryDict

from games.kit.notation import parse_number
from games.poker.engine.dealing import MAX_PLAYERS


def players(text: str) -> int:
    return parse_number(text, field="players", what="The number of players")


class Row(NamedTuple):
    name: str = ""
    hand: str = ""


@dataclass(frozen=True)
class TypedShowdown:
    """The “Who won?” form as it was typed, less its empty rows."""

    board: str
    rows: list[Row]

    @classmethod
    def read(cls, sent: QueryDict) -> Self:
        rows = [Row(*pair) for pair in zip_longest(sent.getlist("name"), sent.getlist("hand"), fillvalue="")]
        return cls(sent.get("board", ""), [row for row in rows if "".join(row).strip()])

    @property
    def hands(self) -> list[str]:
        return [row.hand for row in self.rows]

    @property
    def names(self) -> list[str]:
        return [row.name for row in self.rows]

    @property
    def rows_to_show(self) -> list[Row]:
        """Always a spare row, so that another player can be added without JavaScript."""
        count = min(max(2, len(self.rows) + 1), MAX_PLAYERS)
        return self.rows + [Row()] * (count - len(self.rows))
