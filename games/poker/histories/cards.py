"""The cards of one recorded hand. None may come twice."""

import re
from functools import lru_cache

from games.kit.cards import DECK, SUIT_SYMBOLS
from games.kit.words import quote
from games.poker.engine.scene import UNKNOWN
from games.poker.histories.hand import Cards, Unreadable

CARDS = {str(card): card for card in DECK}
_SPELLINGS = {
    f"{rank}{suit}".lower(): text
    for text, card in CARDS.items()
    for rank in (text[0], text[0].replace("T", "10"))
    for suit in (text[1], SUIT_SYMBOLS[card.suit])
}
_CARD = re.compile(r"(?:10|[^\s,])[^\s,\ufe0f]?(?:\ufe0f|(?=\Z|.))", re.DOTALL)


@lru_cache(maxsize=4096)
def read_cards(text: str) -> tuple[str, ...]:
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


class Dealt:
    def __init__(self) -> None:
        self.holes: dict[int, list[str]] = {}
        self.boards: list[list[str]] = [[]]
        self._seen: set[str] = set()

    def hole(self, seat: int, cards: Cards) -> list[str]:
        """Add to what is known of a player's cards, and give these as a pair."""
        if len(cards) > 2:
            raise Unreadable(f"It is another game: a player has {len(cards)} cards.")
        known, told = self.holes.setdefault(seat, []), [card for card in cards if card != UNKNOWN]
        known += self.take([card for card in told if card not in known])
        if len(known) > 2 or (len(told) == 2 and told[0] == told[1]):
            raise Unreadable(f"A player holds {' '.join(known[:2])}, and then {' '.join(told)}.")
        return [*told, UNKNOWN, UNKNOWN][:2]

    def board(self, run: int, cards: Cards) -> list[str]:
        """`cards` is the whole of this board so far. A later run may share the first one's start."""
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

    def take(self, cards: Cards) -> Cards:
        for card in cards:
            if card in self._seen and card != UNKNOWN:
                raise Unreadable(f"The card {card} is dealt twice.")
            self._seen.add(card)
        return cards
