"""The best five cards, by the rules as they are written. The fast twin is `kernels.ranking`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from games.kit.cards import ACE, RANK_NAMES, Card, plural
from games.kit.errors import InvalidInput
from games.kit.notation import require_different
from games.poker.engine.ranking.categories import Category

_NAMES = {
    Category.HIGH_CARD: "{top} High",
    Category.PAIR: "Pair of {tops}",
    Category.TWO_PAIR: "Two Pair {tops} and {lows}",
    Category.THREE_OF_A_KIND: "Three {tops}",
    Category.STRAIGHT: "Straight {top} High",
    Category.FLUSH: "Flush {top} High",
    Category.FULL_HOUSE: "Full House {tops} over {lows}",
    Category.FOUR_OF_A_KIND: "Four {tops}",
    Category.STRAIGHT_FLUSH: "Straight Flush {top} High",
}


@dataclass(frozen=True, slots=True)
class RankedHand:
    """Five cards: those that give the hand its name, then the kickers."""

    category: Category
    made: tuple[Card, ...]
    kickers: tuple[Card, ...] = ()

    @property
    def best(self) -> tuple[Card, ...]:
        return self.made + self.kickers

    @property
    def is_royal(self) -> bool:
        return self.category is Category.STRAIGHT_FLUSH and self.made[0].rank == ACE

    @property
    def name(self) -> str:
        if self.is_royal:
            return "Royal Flush"
        top, low = self.made[0].rank, self.made[-1].rank
        return _NAMES[self.category].format(
            top=RANK_NAMES[top].title(), tops=plural(top).title(), lows=plural(low).title()
        )

    @property
    def strength(self) -> int:
        """The number that `evaluate_many` gives: the category, the ranks that count first, then the rest."""
        match self.category:
            case Category.HIGH_CARD | Category.FLUSH:
                return strength_of(self.category, (), self.best)
            case Category.STRAIGHT | Category.STRAIGHT_FLUSH:
                return strength_of(self.category, self.made[:1], ())
            case Category.FULL_HOUSE:
                return strength_of(self.category, self.made[:3], self.made[3:])
        return strength_of(self.category, self.made, self.kickers)


def strength_of(category: Category, first: Iterable[Card] = (), then: Iterable[Card] = ()) -> int:
    return category << 26 | _rank_set(first) << 13 | _rank_set(then)


def _rank_set(cards: Iterable[Card]) -> int:
    return sum({1 << (card.rank - 2) for card in cards})


def best_hand(cards: Iterable[Card]) -> RankedHand:
    """The best five of five, six or seven cards."""
    ordered = sorted(cards, reverse=True)
    if not 5 <= len(ordered) <= 7:
        raise InvalidInput(f"A hand takes five to seven cards, not {len(ordered)}.", code="wrong_count")
    require_different(ordered)

    by_rank: dict[int, list[Card]] = {}
    by_suit: dict[int, list[Card]] = {}
    for card in ordered:
        by_rank.setdefault(card.rank, []).append(card)
        by_suit.setdefault(card.suit, []).append(card)
    most, second, *_ = sorted(by_rank.values(), key=len, reverse=True)
    suited = max(by_suit.values(), key=len)

    def with_kickers(category: Category, made: list[Card]) -> RankedHand:
        rest = [card for card in ordered if card not in made]
        return RankedHand(category, tuple(made), tuple(rest[: 5 - len(made)]))

    if run := _straight(suited):
        return RankedHand(Category.STRAIGHT_FLUSH, run)
    if len(most) == 4:
        return with_kickers(Category.FOUR_OF_A_KIND, most)
    if len(most) == 3 and len(second) >= 2:
        return RankedHand(Category.FULL_HOUSE, (*most, *second[:2]))
    if len(suited) >= 5:
        return RankedHand(Category.FLUSH, (suited[0],), tuple(suited[1:5]))
    if run := _straight([alike[0] for alike in by_rank.values()]):
        return RankedHand(Category.STRAIGHT, run)
    if len(most) == 3:
        return with_kickers(Category.THREE_OF_A_KIND, most)
    if len(second) == 2:
        return with_kickers(Category.TWO_PAIR, most + second)
    return with_kickers(Category.PAIR if len(most) == 2 else Category.HIGH_CARD, most)


def _straight(cards: Sequence[Card]) -> tuple[Card, ...]:
    """The highest five in a row among cards of different, falling ranks."""
    for top in range(len(cards) - 4):
        if cards[top].rank - cards[top + 4].rank == 4:
            return tuple(cards[top : top + 5])
    if len(cards) >= 5 and cards[0].rank == ACE and cards[-4].rank == 5:
        return (*cards[-4:], cards[0])
    return ()
