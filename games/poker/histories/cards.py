"""The cards of one recorded hand. None may come twice."""

import re
from functools import lru_cache

from games.kit.cards import DECK, SUIT_SYMBOLS
from games.kit.words import counted, quote
from games.poker.engine.hand.events import UNKNOWN, CardNames
from games.poker.engine.variants import Variant
from games.poker.histories.history import Unreadable

CARDS = {str(card): card for card in DECK}
_SPELLINGS = {
    f"{rank}{suit}".lower(): text
    for text, card in CARDS.items()
    for rank in (text[0], text[0].replace("T", "10"))
    for suit in (text[1], SUIT_SYMBOLS[card.suit])
}
"""Our name for each way to write a card, in lower case."""
# A rank and a suit. An emoji's suit is followed by U+FE0F.
_CARD = re.compile(r"(?:10|[^\s,])[^\s,\ufe0f]?(?:\ufe0f|(?=\Z|.))", re.DOTALL)


@lru_cache(maxsize=4096)
def read_cards(text: str) -> tuple[str, ...]:
    """Cards as any site writes them, such as `Ah Td` or `10♥, K♥`, under our own names."""
    cards = []
    for word in _CARD.findall(text.lower()):
        if card := _SPELLINGS.get(word.removesuffix("\ufe0f")):
            cards.append(card)
        elif word in ("xx", "??") or (len(word) == 2 and "?" in word and "," not in text and " " not in text):
            cards.append(UNKNOWN)
        elif "?" in text or not text.isascii():
            raise Unreadable(
                f"The suits in {quote(text)} were lost when the file was saved in another encoding. "
                "Use the original, or save it as UTF-8."
            )
        else:
            raise Unreadable(f"{quote(text)} cannot be read as cards.")
    return tuple(cards)


def wrong_game(hole: CardNames) -> Unreadable:
    """The error for a hand with more or fewer cards than the file's game deals."""
    return Unreadable(f"It is another game: a player has {counted(len(hole), 'card')}.")


class Dealt:
    """The hole cards and boards that are known so far."""

    def __init__(self, variant: Variant) -> None:
        self.variant = variant
        self.holes: dict[int, list[str]] = {}
        self.boards: list[list[str]] = [[]]
        self._seen: set[str] = set()

    def hole(self, seat: int, cards: CardNames) -> list[str]:
        """Add to what is known of a player's cards, and give the whole hand, with `UNKNOWN` for the rest."""
        size = self.variant.hole_cards
        if len(cards) > size:
            raise wrong_game(cards)
        known = self.holes.setdefault(seat, [])
        told = [card for card in cards if card != UNKNOWN]
        known += self.take([card for card in told if card not in known])
        if len(known) > size or len(set(told)) < len(told):
            raise Unreadable(f"A player holds {' '.join(known[:size])}, and then {' '.join(told)}.")
        return told if len(told) == size else known + [UNKNOWN] * (size - len(known))

    def knows_all_of(self, seat: int) -> bool:
        return len(self.holes.get(seat, ())) == self.variant.hole_cards

    def board(self, run: int, cards: CardNames) -> list[str]:
        """Extend a board to `cards`, and give all of it. A later run may share the first one's start."""
        cards = self.in_order(run, cards)
        if run == len(self.boards):
            shared = 0
            while shared < len(cards) and self.boards[0][shared : shared + 1] == [cards[shared]]:
                shared += 1
            self.boards.append(list(cards[:shared]))
        if run >= len(self.boards) or len(cards) not in (3, 4, 5):
            raise Unreadable(f"The board {quote(' '.join(cards))} is out of place.")
        board = self.boards[run]
        if list(cards[: len(board)]) != board:
            raise Unreadable(f"The board changes from {' '.join(board)} to {' '.join(cards)}.")
        board += self.take(cards[len(board) :])
        return list(board)

    def in_order(self, run: int, cards: CardNames) -> list[str]:
        """A board with its earlier cards in the order dealt. Some files repeat them in another."""
        known = self.boards[run] if run < len(self.boards) else self.boards[0]
        for size in (5, 4, 3):
            if size <= len(known) and sorted(cards[:size]) == sorted(known[:size]):
                return [*known[:size], *cards[size:]]
        return list(cards)

    def take(self, cards: CardNames) -> CardNames:
        """The same cards, once it is checked that none has been dealt before."""
        for card in cards:
            if card in self._seen and card != UNKNOWN:
                raise Unreadable(f"The card {card} is dealt twice.")
            self._seen.add(card)
        return cards
