"""Who holds what, on which board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, Self, TypeVar

import numpy as np

from games.kit.cards import DECK, Card
from games.kit.errors import InvalidInput, blame, require_between
from games.kit.notation import parse_cards, require_different, write_cards
from games.kit.words import counted, listed, quote
from games.poker.engine.ranking.masks import mask_of
from games.poker.engine.variants import HOLDEM, Variant
from games.poker.equity.combos import CARD_MASKS, Floats, without
from games.poker.equity.ranges import Range

MOST_PLAYERS = 10

Held = TypeVar("Held")


@dataclass(frozen=True)
class BaseQuestion(Generic[Held]):
    """The board and the deck, which are the same whatever the game."""

    variant: ClassVar[Variant]
    most_players: ClassVar[int]

    ranges: Sequence[Held]
    board: Sequence[Card] = ()
    dead: Sequence[Card] = ()
    last_card: int = 5
    """How large the board is when hands are compared. From the flop on, it may stop short of the river."""

    @classmethod
    def _read_table(cls, players: int, board: str, dead: str) -> tuple[Sequence[Card], Sequence[Card]]:
        """The board and the dead cards, if so many players can play with them."""
        require_between(players, 2, cls.most_players, field="ranges", what="The number of players")
        with blame("board"):
            require_different(shown := parse_cards(board))
            if len(shown) not in (0, 3, 4, 5):
                message = f"The board has {counted(len(shown), 'card')}; it needs none, three, four or five."
                raise InvalidInput(message, code="wrong_count")
        with blame("dead"):
            require_different(shown + (gone := parse_cards(dead)))
            if len(gone) + 5 + cls.variant.hole_cards * players > len(DECK):
                message = f"{len(gone)} dead cards leave too few for {players} players and a board."
                raise InvalidInput(message, code="wrong_count")
        return shown, gone

    @cached_property
    def board_mask(self) -> np.uint64:
        return np.uint64(mask_of(self.board))

    @cached_property
    def seen(self) -> int:
        return mask_of([*self.board, *self.dead])

    @cached_property
    def unseen(self) -> np.ndarray:
        """The places in DECK of the cards that can still be dealt."""
        return np.flatnonzero(CARD_MASKS & np.uint64(self.seen) == 0)

    @property
    def to_come(self) -> int:
        return self.last_card - len(self.board)

    @cached_property
    def runouts(self) -> np.ndarray:
        """From the flop on, a row for each way to finish the board: two places in DECK, or 52 for none."""
        none = np.full(len(self.unseen), len(DECK))
        if self.to_come == 2:
            return np.stack([self.unseen[side] for side in np.triu_indices(len(self.unseen), 1)], axis=1)
        return np.stack([self.unseen, none], axis=1) if self.to_come == 1 else np.full((1, 2), len(DECK))


@dataclass(frozen=True)
class Question(BaseQuestion[Range]):
    """A question about Hold'em."""

    variant: ClassVar[Variant] = HOLDEM
    most_players: ClassVar[int] = MOST_PLAYERS

    @classmethod
    def parse(cls, ranges: Sequence[str | Range], board: str = "", dead: str = "") -> Self:
        shown, gone = cls._read_table(len(ranges), board, dead)
        parsed = []
        for seat, given in enumerate(ranges):
            with blame(f"ranges.{seat}"):
                parsed.append(Range.parse(given) if isinstance(given, str) else given)
                _require_some(held=parsed[-1], seat=seat, given=given, board=shown, dead=gone)
        return cls(parsed, shown, gone)

    @cached_property
    def weights(self) -> Floats:
        """For each player and combo, once the board and the dead cards are taken out."""
        return without(np.array([each.weights for each in self.ranges]), self.seen)

    def possible_combos(self) -> list[int]:
        """How many each player can hold, beside the board, the dead cards and the others' known hands."""
        known = [each.cards for each in self.ranges]
        held = mask_of(card for cards in known for card in cards)
        return [
            int(np.count_nonzero(without(weights, held & ~mask_of(own))))
            for weights, own in zip(self.weights, known, strict=True)
        ]


def _require_some(held: Range, seat: int, given: object, board: Sequence[Card], dead: Sequence[Card]) -> None:
    if not held.combos:
        raise InvalidInput(f"Player {seat + 1}'s range is empty.", code="empty_range")
    if not without(held.weights, mask_of([*board, *dead])).any():
        takers = [
            f"the {name} ({' '.join(write_cards(cards))})"
            for name, cards in (("board", board), ("dead cards", dead))
            if np.count_nonzero(without(held.weights, mask_of(cards))) < held.combos
        ]
        cause = f"every combo needs a card from {listed(takers, 'or')}"
        raise InvalidInput(f"Player {seat + 1} cannot hold {quote(str(given))}: {cause}.", code="empty_range")
