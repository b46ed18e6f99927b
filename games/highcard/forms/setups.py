"""A setup as pages and the command line write it: text, under the options' own names."""

from typing import Any, Self

from django.http import QueryDict

from games.highcard.engine.decks import NUMBERED, parse_deck, write_deck
from games.highcard.engine.game import MAX_PLAYERS
from games.highcard.engine.rules import Rules
from games.highcard.engine.setup import Setup
from games.highcard.wording import OPTIONS
from games.kit.errors import InvalidInput, require_between, require_choice
from games.kit.words import quote
from games.lobby.live.records import PEOPLE
from games.lobby.web.forms import PlayerRow, PlayersForm, Text, WholeNumber

SECOND = "b_"
"""The prefix of the fields of a simulation's second setup."""
NUMBERS = ("face_down", "max_rounds")
TWO_BOTS = [PlayerRow("A", "top"), PlayerRow("B", "top")]


class SetupForm(PlayersForm):
    deck = Text()
    shuffle = Text()
    extra_cards = Text()
    compare = Text()
    ties = Text()
    face_down = WholeNumber("The cards face down")
    winnings = Text()
    pickup = Text()
    end = Text()
    leftover = Text()
    scoring = Text()
    max_rounds = WholeNumber("The most rounds")

    @classmethod
    def from_page(cls, sent: QueryDict, prefix: str = "") -> Self:
        """The form without the fields that the page hides, and still sends, when they have no effect."""
        shown = sent.copy()
        if sent.get(f"{prefix}ties") != "war":
            shown.pop(f"{prefix}face_down", None)
        if sent.get(f"{prefix}winnings") != "hand":
            shown.pop(f"{prefix}pickup", None)
        return cls(shown, prefix=prefix)

    def add_prefix(self, field_name: str) -> str:
        """The name that a field is sent under. Django would put a hyphen after the prefix."""
        return f"{self.prefix or ''}{field_name}"

    def typed(self, name: str) -> str:
        """A field's text, unchecked."""
        return self[name].data or ""

    def typed_players(self) -> list[PlayerRow]:
        return self.rows(usual="top") or TWO_BOTS

    def players(self) -> list[PlayerRow]:
        """The players, with the seat's letter in place of a blank name."""
        rows = self.typed_players()
        require_between(len(rows), 1, MAX_PLAYERS, field="names", what="The number of players")
        return [PlayerRow(row.name.strip() or chr(ord("A") + seat), row.who) for seat, row in enumerate(rows)]

    def setup(self, *, people: bool = False) -> Setup:
        """The checked setup. With `people`, a seat may be a person's, and has the strategy `top`."""
        values = self.checked()
        shuffle = require_choice(values["shuffle"] or "yes", ["yes", "no"], field="shuffle")
        players = self.players()
        rules = {name: values[name] for name in OPTIONS if name != "shuffle" and values[name]}
        deck = values["deck"].strip()
        _require_more_than_one_number(deck)
        return Setup.of(
            deck=parse_deck(deck) if deck else NUMBERED,
            names=[row.name for row in players],
            shuffle=shuffle == "yes",
            strategies=["top" if people and row.who in PEOPLE else row.who for row in players],
            face_down=values["face_down"],
            max_rounds=values["max_rounds"],
            **rules,
        )


def _require_more_than_one_number(deck: str) -> None:
    """One long number is a deck of one card, which nobody means."""
    if len(deck) > 1 and deck.isdecimal():
        apart = f"For {len(deck)} cards, put spaces between them: {quote(' '.join(deck))}."
        span = f" For the cards from 1 to {deck}, write “1-{deck}”." if len(deck) <= 4 else ""
        raise InvalidInput(f"{quote(deck)} is one card. {apart}{span}", code="one_card", field="deck")


def fields_for(setup: Setup) -> dict[str, Any]:
    """The fields that `SetupForm` reads back as this setup, less those that it would assume."""
    rules = setup.rules
    fields: dict[str, Any] = {}
    # These two decide the defaults of the other rules.
    assumed = Rules(ties=rules.ties, winnings=rules.winnings).as_keywords() | {
        "ties": "pot",
        "winnings": "pile",
    }
    if setup.deck != NUMBERED:
        fields["deck"] = write_deck(setup.deck)
    if not setup.shuffle:
        fields["shuffle"] = "no"
    fields |= {name: value for name, value in rules.as_keywords().items() if value != assumed[name]}
    fields.setdefault("deck", write_deck(NUMBERED))  # With no deck, a page would assume its preset.
    if list(zip(setup.names, setup.strategies, strict=True)) != TWO_BOTS:
        fields |= {"name": list(setup.names), "who": list(setup.strategies)}
    return fields
