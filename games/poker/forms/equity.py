"""The equity calculator, its saved ranges, and what its editor and other pages ask of it."""

from contextlib import suppress

from games.kit.cards import Card
from games.kit.errors import InvalidInput, require_between
from games.kit.notation import parse_cards
from games.lobby.web.forms import PageForm, Text, TextList
from games.poker.engine import Deal
from games.poker.engine.variants import HOLDEM, OMAHA, VARIANTS, Variant, variant_named
from games.poker.equity.question import MOST_PLAYERS
from games.poker.equity.variants import AnyQuestion, parse_question
from games.poker.forms.fields import RequiredNumber, Seed, padded

EXAMPLES = {HOLDEM: ["AhKh", "22+,ATs+,KTs+,QTs+,JTs,AJo+,KQo"], OMAHA: ["AsAhKs7d", "JcTc9h8h"]}


class CalculatorForm(PageForm):
    """The whole of the calculator's page. No field is ever at fault, so it can always be shown again."""

    variant = Text()
    range = TextList()
    board = Text()
    dead = Text()
    seed = Seed()
    refine = Text()
    """The Refine button, whose value is the seed of the answer that was shown."""
    seat = Text(default="1")
    range_name = Text()

    def game(self) -> Variant:
        """The game whose form is shown. If there is no such game, `question` says so."""
        return VARIANTS.get(self.value("variant"), HOLDEM)

    def ranges(self) -> list[str]:
        """The ranges as they were typed, less the blank rows, or an example if none was sent."""
        if "range" not in self.data:
            return EXAMPLES[self.game()]
        return [text for text in self.value("range") if text.strip()]

    def rows_to_show(self) -> list[str]:
        # Somebody who sends a few too many should see them all, to choose which to remove.
        return padded(self.ranges()[: 2 * MOST_PLAYERS], "")

    def question(self) -> AnyQuestion:
        variant = self.value("variant") or HOLDEM.name
        return parse_question(self.ranges(), self.value("board"), self.value("dead"), variant)

    def query(self) -> dict[str, object]:
        """What an address needs to ask the same question. A value of None is left out of it."""
        return {
            "variant": None if self.game() is HOLDEM else self.game().name,
            "range": self.ranges(),
            "board": self.value("board") or None,
            "dead": self.value("dead") or None,
        }

    def seat_to_show(self) -> str:
        """The number of the player whose range would be saved, once the page has dropped the blank rows.

        It is blank if their own row was, and stays as it was typed if it is no row's number.
        """
        typed: str = self.value("seat")
        rows = self.value("range")
        row_numbers = [str(number) for number in range(1, len(rows) + 1)]
        if typed.strip() not in row_numbers:
            return typed
        is_filled = [bool(row.strip()) for row in rows[: int(typed)]]
        return str(sum(is_filled)) if is_filled[-1] else ""


class SaveRangeForm(PageForm):
    """Saving one row of the calculator."""

    range = TextList()
    seat = RequiredNumber("The player", default="1")
    range_name = Text()

    def chosen_range(self) -> str:
        """The text in the chosen player's row."""
        rows: list[str] = self.value("range")
        seat = require_between(self.value("seat"), 1, len(rows), field="seat", what="The player")
        if not rows[seat - 1].strip():
            raise InvalidInput(f"Player {seat} has no range to save.", code="empty_range", field="seat")
        return rows[seat - 1]

    def place_shown(self) -> int:
        """The chosen row's place, from 0, once the page has dropped the blank rows."""
        rows_above = self.value("range")[: self.value("seat") - 1]
        return len([row for row in rows_above if row.strip()])


class DeleteRangeForm(PageForm):
    """Deleting a saved range. The button's value is its name: `delete` asks, and `forget` agrees."""

    delete = Text()
    forget = Text()

    def name(self) -> str:
        return str(self.value("forget") or self.value("delete"))


class ConfirmationForm(PageForm):
    """The answer to a question about losing a saved range."""

    was = Text()
    """The digest of the range that the question showed."""

    def agrees(self, button: str, *, digest: str) -> bool:
        """Whether `button` was pressed, and not about some other range than the one with this digest."""
        if button not in self.data:
            return False
        return "was" not in self.data or self.value("was") == digest


class RangeTextForm(PageForm):
    text = Text()
    seen = TextList()
    """The board, the dead cards and the other players' known hands."""

    def cards_seen(self) -> list[Card]:
        """A field that is still being typed is passed over."""
        cards: list[Card] = []
        for text in self.value("seen")[: 2 * MOST_PLAYERS]:
            with suppress(InvalidInput):
                cards += parse_cards(text)
        return cards


class StreetsForm(PageForm):
    """A deal whose equities are wanted on each street."""

    board = Text()
    hand = TextList()
    name = TextList()
    variant = Text()

    def deal(self) -> Deal:
        hands = self.value("hand")
        variant = variant_named(self.value("variant") or HOLDEM.name)
        most = MOST_PLAYERS if variant is HOLDEM else variant.most_players
        require_between(len(hands), 2, most, field="hand", what="The number of hands")
        return Deal.parse(self.value("board"), hands, self.value("name") or None, variant.name)
