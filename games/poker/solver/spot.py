"""What is to be solved."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from games.kit.cards import Card
from games.kit.errors import InvalidInput, blame, require_between, require_choice
from games.kit.notation import parse_cards, require_different
from games.kit.words import counted
from games.poker.engine.ranking.masks import mask_of
from games.poker.equity.combos import Floats, weights_met, without
from games.poker.equity.question import Question
from games.poker.equity.ranges import Range
from games.poker.solver.sizes import Size, parse_sizes

STREETS = ("flop", "turn", "river")
FLOP, TURN, RIVER = range(3)
MOST_CHIPS = 10**12
DEEPEST = 10_000
"""The largest stack, in pots. Beside a larger one, the pot would be lost in the rounding of 32-bit floats."""


@dataclass(frozen=True, eq=False)
class Spot:
    """Two ranges at the start of a street, and the sizes that both players may bet from there on."""

    weights: Floats
    """By player and combo, less the combos that need a card of the board. Player 0 acts first."""
    board: tuple[Card, ...]
    pot: int
    stack: int
    bets: tuple[tuple[Size, ...], ...]
    """For the flop, the turn and the river."""
    raises: tuple[Size, ...]

    @classmethod
    def parse(
        cls,
        ranges: Sequence[str | Range],
        board: str,
        pot: int,
        stack: int,
        bets: Mapping[str, Sequence[str]],
        raises: Sequence[str] = (),
    ) -> Self:
        if isinstance(ranges, str) or len(ranges) != 2:
            message = "The solver needs two ranges: the player who acts first, and then the other."
            raise InvalidInput(message, code="wrong_count", field="ranges")
        cards = _parse_board(board)
        weights = Question.parse(ranges, board).weights
        if not can_meet(weights):
            message = "These ranges cannot be dealt together: they need the same cards."
            raise InvalidInput(message, code="impossible", field="ranges")
        require_between(pot, 1, MOST_CHIPS, field="pot", what="The pot")
        require_between(
            stack, 1, min(DEEPEST * pot, MOST_CHIPS), field="stack", what="With that pot, the stack"
        )
        for street in bets:
            require_choice(street, STREETS, field="bets", what="street")
        sizes = []
        for street in STREETS:
            with blame(f"bets.{street}"):
                sizes.append(parse_sizes(bets.get(street, ()), is_raise=False))
        with blame("raises"):
            raise_sizes = parse_sizes(raises, is_raise=True)
        return cls(weights=weights, board=cards, pot=pot, stack=stack, bets=tuple(sizes), raises=raise_sizes)

    @property
    def street(self) -> int:
        return len(self.board) - 3

    @cached_property
    def key(self) -> Hashable:
        return self.weights.tobytes(), self.board, self.pot, self.stack, self.bets, self.raises

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spot) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self.key)

    @cached_property
    def combos(self) -> list[np.ndarray]:
        """The numbers of each player's combos."""
        return [np.flatnonzero(weights) for weights in self.weights]

    def with_card(self, card: Card) -> Self:
        """The same, with one more card on the board."""
        if card in self.board:
            raise InvalidInput(f"The {card.name} ({card}) is on the board already.", code="duplicate_card")
        weights = without(self.weights, mask_of([card]))
        if not can_meet(weights):
            message = f"The {card.name} ({card}) cannot come, since a player must hold it."
            raise InvalidInput(message, code="impossible")
        return replace(self, weights=weights, board=(*self.board, card))


def can_meet(weights: Floats) -> bool:
    """Whether some combo of one range shares no card with some combo of the other."""
    held = (weights > 0).astype(float)
    return bool(held[0] @ weights_met(held[1]))


def _parse_board(text: str) -> tuple[Card, ...]:
    with blame("board"):
        require_different(cards := parse_cards(text))
        if not 3 <= len(cards) <= 5:
            message = f"The board has {counted(len(cards), 'card')}; it needs three, four or five."
            raise InvalidInput(message, code="wrong_count")
    return cards
