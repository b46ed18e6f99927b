"""Who holds what, on which board."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from games.kit.cards import DECK, Card
from games.kit.errors import InvalidInput, blame, require_between
from games.kit.notation import parse_cards, require_different, write_cards
from games.kit.words import counted, listed, quote
from games.poker.engine.masks import mask_of
from games.poker.equity.combos import CARD_MASKS, Floats, without
from games.poker.equity.ranges import Range

MOST_PLAYERS = 10


@dataclass(frozen=True)
class Question:
    ranges: Sequence[Range]
    board: Sequence[Card] = ()
    dead: Sequence[Card] = ()

    @classmethod
    def parse(cls, ranges: Sequence[str | Range], board: str = "", dead: str = "") -> Self:
        require_between(len(ranges), 2, MOST_PLAYERS, field="ranges", what="The number of players")
        with blame("board"):
            require_different(shown := parse_cards(board))
            if len(shown) not in (0, 3, 4, 5):
                message = f"The board has {counted(len(shown), 'card')}; it needs none, three, four or five."
                raise InvalidInput(message, code="wrong_count")
        with blame("dead"):
            require_different(shown + (gone := parse_cards(dead)))
            if len(gone) + 5 + 2 * len(ranges) > len(DECK):
                message = f"{len(gone)} dead cards leave too few for {len(ranges)} players and a board."
                raise InvalidInput(message, code="wrong_count")

        parsed = []
        for seat, given in enumerate(ranges):
            with blame(f"ranges.{seat}"):
                parsed.append(Range.parse(given) if isinstance(given, str) else given)
                _require_some(parsed[-1], seat, given, shown, gone)
        return cls(parsed, shown, gone)

    @cached_property
    def board_mask(self) -> np.uint64:
        return np.uint64(mask_of(self.board))

    @cached_property
    def seen(self) -> int:
        return mask_of([*self.board, *self.dead])

    @cached_property
    def weights(self) -> Floats:
        """For each player and combo, once the board and the dead cards are taken out."""
        return without(np.array([each.weights for each in self.ranges]), self.seen)

    @cached_property
    def unseen(self) -> np.ndarray:
        """The places in DECK of the cards that can still be dealt."""
        return np.flatnonzero(CARD_MASKS & np.uint64(self.seen) == 0)

    @cached_property
    def runouts(self) -> np.ndarray:
        """From the flop on, a row for each way to finish the board: two places in DECK, or 52 for none."""
        none = np.full(len(self.unseen), len(DECK))
        if len(self.board) == 3:
            return np.stack([self.unseen[side] for side in np.triu_indices(len(self.unseen), 1)], axis=1)
        return np.stack([self.unseen, none], axis=1) if len(self.board) == 4 else np.full((1, 2), len(DECK))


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
