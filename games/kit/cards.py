"""The 52 playing cards."""

from typing import NamedTuple

RANK_LETTERS = dict(zip(range(2, 15), "23456789TJQKA", strict=True))
RANK_NAMES = {
    2: "two", 3: "three", 4: "four", 5: "five", 6: "six", 7: "seven", 8: "eight",
    9: "nine", 10: "ten", 11: "jack", 12: "queen", 13: "king", 14: "ace",
}  # fmt: skip
ACE = 14

SUIT_LETTERS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
SUIT_NAMES = ("clubs", "diamonds", "hearts", "spades")


class Card(NamedTuple):
    """A rank from 2 to 14 (the ace), and a suit from 0 to 3: clubs, diamonds, hearts, spades."""

    rank: int
    suit: int

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + SUIT_LETTERS[self.suit]

    def __repr__(self) -> str:
        return f"<Card {self}>"

    @property
    def name(self) -> str:
        return f"{RANK_NAMES[self.rank]} of {SUIT_NAMES[self.suit]}"


# Seeds shuffle this order, so it must never change.
DECK = tuple(Card(rank, suit) for rank in RANK_LETTERS for suit in range(4))


def plural(rank: int) -> str:
    return "sixes" if rank == 6 else RANK_NAMES[rank] + "s"
