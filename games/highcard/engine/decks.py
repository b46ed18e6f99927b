"""Decks of whole numbers, and reading them as people type them."""

import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from numbers import Integral
from typing import Self

from games.kit.cards import DECK, Card
from games.kit.errors import InvalidInput
from games.kit.notation import RANKS, plain_text
from games.kit.words import quote

NUMBERED = tuple(range(1, 53))
STANDARD = tuple(card.rank for card in DECK)
LARGEST_DECK = 10_000

_VALUE = r"0|-?[1-9][0-9]{0,30}|[tjqka]"
_TERM = re.compile(rf"(?P<first>{_VALUE})(?:[cdhs♣♦♥♠]|(?P<by>[-…])(?P<last>{_VALUE}))?")


class Suited(int):
    """A number that remembers its suit. It plays as the number, and is drawn as the card."""

    card: Card

    @classmethod
    def of(cls, card: Card) -> Self:
        number = cls(card.rank)
        number.card = card
        return number


_SUITED = {str(card): Suited.of(card) for card in DECK}


def with_suits(deck: Sequence[int]) -> Sequence[int]:
    """The same deck, with suits if it holds exactly the cards of a standard one."""
    if tuple(sorted(deck)) != STANDARD:
        return deck
    unused = {rank: [card for card in _SUITED.values() if card == rank] for rank in deck}
    return [unused[rank].pop(0) for rank in deck]


def write_card(card: int) -> int | str:
    return str(card.card) if isinstance(card, Suited) else card


def read_card(written: int | str) -> int:
    return _SUITED[written] if isinstance(written, str) else written


def whole_numbers(deck: Iterable[int] | str) -> list[int]:
    if isinstance(deck, str):
        if deck != "standard":
            raise InvalidInput(
                f"A deck is a list of whole numbers or “standard”, not {quote(deck)}.", field="deck"
            )
        return list(STANDARD)
    cards = list(deck)
    for place, card in enumerate(cards):
        if type(card) not in (int, Suited):
            if isinstance(card, bool) or not isinstance(card, Integral):
                message = f"Card {place + 1:,} of the deck is {quote(card)}, which is not a whole number."
                raise InvalidInput(message, code="unknown_card", field="deck")
            cards[place] = int(card)
    return cards


def parse_deck(text: str) -> list[int]:
    """The cards in `5 2 1`, `[5, 2, 1]`, `10 J Q K A`, `1-52`, `2, 4, ... 20` or `standard`."""
    tidy = " ".join(plain_text(text).lower().replace("−", "-").split())
    tidy = re.sub(r",? ?\.\.\.,? ?", "…", tidy)
    tidy = re.sub(r" ?(?:\.\.|–|\bto\b| - ) ?", "-", tidy)
    cards: list[int] = []
    for term in re.findall(r"""[^\s,;、|/\[\](){}'"‘’“”]+""", tidy.removesuffix(".")):
        if term == "standard":
            cards += STANDARD
        elif (found := _TERM.fullmatch(term)) and (span := _span(found, cards[-1:])):
            require_size(len(cards) + len(span[: LARGEST_DECK + 1]))
            cards += span
        elif term != "and":
            message = (
                f"{quote(term)} is not a card. Use whole numbers, J, Q, K and A, or a span such as 1-52."
            )
            raise InvalidInput(message, code="unknown_card", field="deck")
        require_size(len(cards))
    return cards


def _span(found: re.Match[str], before: Sequence[int]) -> range | None:
    """The cards of one term, or None if its step misses its end. `before` is the card before, if any."""
    first, last = (RANKS.get(end) or int(end) for end in (found["first"], found["last"] or found["first"]))
    if found["first"] == "a" and found["last"]:
        first = 1  # An ace that starts a span is a one.
    if before and found["by"] == "…":
        step = first - before[0]  # As in 2, 4, ... 20.
    elif first <= last:
        step = 1
    else:
        step = -1
    if step == 0 or (last - first) % step:
        return None
    return range(first, last + step, step)


def write_deck(deck: Sequence[int]) -> str:
    """Text that `parse_deck` reads back, with long runs as spans."""
    if tuple(deck) == STANDARD:
        return "standard"
    terms: list[str] = []
    # Within a run of consecutive cards, a card less its place stays the same.
    for _, placed in groupby(enumerate(deck), lambda pair: pair[1] - pair[0]):
        run = [card for _, card in placed]
        if len(run) > 5:
            terms.append(f"{run[0]}-{run[-1]}")
        else:
            terms += map(str, run)
    return " ".join(terms) or "[]"


def require_size(cards: int) -> None:
    if cards > LARGEST_DECK:
        raise InvalidInput(f"The deck has more than {LARGEST_DECK:,} cards.", code="too_large", field="deck")
