"""Who holds what in Omaha, on which board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import comb
from typing import ClassVar, Self

from games.kit.cards import DECK, Card
from games.kit.errors import InvalidInput, blame
from games.kit.notation import parse_cards, plain_text, write_cards
from games.kit.words import counted, quote
from games.poker.engine.ranking.masks import mask_of
from games.poker.engine.variants import OMAHA, Variant
from games.poker.equity.question import BaseQuestion
from games.poker.equity.ranges import Range

RANDOM = "random"
HOW_TO_WRITE = "Write four cards, like AhKhQd7c, or random. Ranges are for Hold'em only."


@dataclass(frozen=True)
class OmahaHand:
    """What stands for a range in Omaha: four known cards, or none for any four."""

    cards: tuple[Card, ...] = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        if plain_text(text).lower() == RANDOM:
            return cls()
        try:
            cards = parse_cards(text)
        except InvalidInput as error:
            raise InvalidInput(f"{quote(text)} is no Omaha hand. {HOW_TO_WRITE}", code=error.code) from None
        if len(cards) != OMAHA.hole_cards:
            message = f"{quote(text)} has {counted(len(cards), 'card')}. {HOW_TO_WRITE}"
            raise InvalidInput(message, code="wrong_count")
        return cls(cards)

    @property
    def combos(self) -> int:
        return 1 if self.cards else comb(len(DECK), OMAHA.hole_cards)

    def __str__(self) -> str:
        return "".join(write_cards(self.cards)) or RANDOM


@dataclass(frozen=True)
class OmahaQuestion(BaseQuestion[OmahaHand]):
    variant: ClassVar[Variant] = OMAHA
    most_players: ClassVar[int] = 6

    @classmethod
    def parse(cls, ranges: Sequence[str | Range], board: str = "", dead: str = "") -> Self:
        shown, gone = cls._read_table(len(ranges), board, dead)
        places = dict.fromkeys(shown, "on the board") | dict.fromkeys(gone, "among the dead cards")
        hands = []
        for seat, given in enumerate(ranges):
            with blame(f"ranges.{seat}"):
                hands.append(OmahaHand.parse(str(given)))
                _place(hands[-1].cards, f"in Player {seat + 1}'s hand", places)
        return cls(hands, shown, gone)

    @cached_property
    def seen(self) -> int:
        """The known hands count too, as they are the same in every deal."""
        return mask_of([*self.board, *self.dead, *(card for held in self.ranges for card in held.cards)])

    def possible_combos(self) -> list[int]:
        return [1 if held.cards else comb(len(self.unseen), OMAHA.hole_cards) for held in self.ranges]


def _place(cards: Sequence[Card], place: str, places: dict[Card, str]) -> None:
    for card in cards:
        if card in places:
            where = f" {place}" if places[card] == place else f": {places[card]} and {place}"
            raise InvalidInput(f"The {card.name} ({card}) is given twice{where}.", code="duplicate_card")
        places[card] = place
