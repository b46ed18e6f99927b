"""The fields that the tools' forms share."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import Self, TypeVar

from django import forms
from django.http import QueryDict

from games.kit.errors import InvalidInput
from games.kit.notation import parse_number
from games.lobby.web.forms import PageForm
from games.poker.engine.variants import HOLDEM, OMAHA, VARIANTS, Variant

Row = TypeVar("Row")


class Parsed(forms.Field):
    """Whatever `parse` makes of the text. `default` is the text of a field that was not sent."""

    def __init__(self, parse: Callable[[str], object], *, default: str = "") -> None:
        super().__init__(required=False)
        self.parse = parse
        self.default = default

    def to_python(self, value: str | None) -> object:
        try:
            return self.parse(self.default if value is None else value)
        except InvalidInput as error:
            raise forms.ValidationError(error.message, code=error.code) from None


class RequiredNumber(Parsed):
    """A whole number that may not be blank. `what` starts its error, as in `The player`."""

    def __init__(self, what: str, *, default: str = "") -> None:
        super().__init__(partial(parse_number, field="", what=what), default=default)


class Seed(forms.Field):
    """A seed as it was typed, or None for a fresh one. The service that uses it checks it."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: str | None) -> str | None:
        return (value or "").strip() or None


class GameForm(PageForm):
    """A form with a choice of game. The service that uses the name checks it."""

    variant = Parsed(lambda name: name.strip() or HOLDEM.name)

    def example(self, *, holdem: QueryDict, omaha: QueryDict) -> Self:
        """A form with the example for this one's game. An unknown game stays, to be refused."""
        data = (omaha if self.game() is OMAHA else holdem).copy()
        data["variant"] = self.data.get("variant", "")
        return type(self)(data)

    def game(self) -> Variant:
        """The game to draw the page for, even if a field is at fault."""
        return VARIANTS.get(self.data.get("variant", "").strip(), HOLDEM)

    def game_context(self) -> dict[str, object]:
        """What `poker/deals/game.html` takes."""
        return {"game": self.game(), "variants": list(VARIANTS.values())}

    def game_for_link(self) -> str | None:
        """A link that names no game is Hold'em's."""
        return None if self.game() is HOLDEM else self.game().name


def filled_rows(*columns: Sequence[str]) -> list[tuple[str, ...]]:
    """The rows that some repeated fields make, less those that are all blank."""
    return [row for row in zip_longest(*columns, fillvalue="") if "".join(row).strip()]


def padded(rows: Sequence[Row], blank: Row) -> list[Row]:
    """The rows, with enough blank ones for two players."""
    missing = max(2 - len(rows), 0)
    return [*rows, *[blank] * missing]
