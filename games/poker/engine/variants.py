"""The games of poker, as data: how many hole cards, how they make a hand, and the usual limit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from games.kit.cards import DECK, Card
from games.kit.errors import require_choice
from games.poker.engine.betting.limits import Limit
from games.poker.engine.ranking.hands import RankedHand, best_hand
from games.poker.engine.ranking.masks import evaluate_many, mask_of


@dataclass(frozen=True, repr=False)
class Variant:
    name: str
    label: str
    hole_cards: int
    must_play: int | None
    """How many hole cards every hand uses. None lets it use any number."""
    limit: Limit
    """Unless another is asked for."""

    def __repr__(self) -> str:
        return self.name.upper()

    @property
    def most_players(self) -> int:
        return (len(DECK) - 5) // self.hole_cards

    def best_hand(self, hole: Sequence[Card], board: Sequence[Card]) -> RankedHand:
        """The best five that these hole cards make with a board of three to five."""
        return best_among(list(self._ways(hole, board)))

    def strengths(self, hands: Sequence[Sequence[Card]], board: Sequence[Card]) -> list[int]:
        """A number for each hand. Higher is better, and equal is a tie."""
        ways = [cards for hole in hands for cards in self._ways(hole, board)]
        best: list[int] = _strengths(ways).reshape(len(hands), -1).max(axis=1).tolist()
        return best

    def _ways(self, hole: Sequence[Card], board: Sequence[Card]) -> Iterator[tuple[Card, ...]]:
        """Each set of cards from which the hand may be made."""
        if len(hole) != self.hole_cards:
            # Ranking another game's hand would give a wrong winner, and no other sign of it.
            raise ValueError(f"A hand of {self.label} has {self.hole_cards} cards, not {len(hole)}.")
        if self.must_play is None:
            yield (*hole, *board)
            return
        for own in combinations(hole, self.must_play):
            for shared in combinations(board, 5 - self.must_play):
                yield own + shared


def best_among(ways: Sequence[Sequence[Card]]) -> RankedHand:
    """The best hand that any one of these sets of cards makes."""
    return best_hand(ways[0] if len(ways) == 1 else ways[int(_strengths(ways).argmax())])


def _strengths(ways: Sequence[Sequence[Card]]) -> np.ndarray:
    return evaluate_many(np.array([mask_of(cards) for cards in ways], np.uint64))


HOLDEM = Variant("holdem", "Hold'em", hole_cards=2, must_play=None, limit=Limit.NO)
OMAHA = Variant("omaha", "Omaha", hole_cards=4, must_play=2, limit=Limit.POT)
VARIANTS = {variant.name: variant for variant in (HOLDEM, OMAHA)}


def variant_named(name: str) -> Variant:
    return VARIANTS[require_choice(name, VARIANTS, field="variant")]


def limit_named(name: str | None, variant: Variant) -> Limit:
    """With no name, the variant's usual limit."""
    return Limit(require_choice(name, list(Limit), field="limit")) if name else variant.limit


def game_name(variant: Variant, limit: Limit) -> str:
    """`No-limit Hold'em`, `Pot-limit Omaha`."""
    return f"{limit.capitalize()}-limit {variant.label}"
