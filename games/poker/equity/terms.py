"""Reading a range as PokerStove, Equilab and solvers write it."""

import re
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import ACE
from games.kit.errors import InvalidInput
from games.kit.notation import RANKS, parse_cards, require_different
from games.kit.words import quote
from games.poker.equity import preflop
from games.poker.equity.combos import COMBOS, MEMBERS, SIZES, Floats, cell, number_of
from games.poker.equity.weighting import CARD, NUMBER, weighted_terms

LONGEST_RANGE = 30_000

_RANK = "(10|[2-9tjqka])"
_HAND = f"{_RANK}{_RANK}([so]?)"
_SPAN = re.compile(f"{_HAND}(?:([+-])|-{_HAND})?", re.I)
_ANY_KICKER = re.compile(f"(?:{_RANK}x|x{_RANK})([so]?)", re.I)
_COMBO = re.compile(rf"{CARD}\s?{CARD}", re.I)
_SHARE = re.compile(rf"(?:top\s)?(?:({NUMBER})%?-)?({NUMBER})%", re.I)
_SUITED = {"s": [True], "o": [False], "": [True, False]}
_TWO = 2


def read_weights(text: str) -> Floats:
    """A weight for each combo. One that is named twice has its last weight."""
    if len(text) > LONGEST_RANGE:
        raise InvalidInput(f"The range is over {LONGEST_RANGE:,} characters long.", code="too_long")
    weights = np.zeros(len(COMBOS))
    for term, weight in weighted_terms(text):
        weights[_combos(term)] = weight
    return weights


@lru_cache(maxsize=4096)
def _combos(term: str) -> NDArray[np.intp]:
    if term.lower() in ("random", "any", "xx"):
        return np.arange(len(COMBOS))
    if _COMBO.fullmatch(term):
        require_different(cards := parse_cards(term))
        return np.array([number_of(cards)])
    if found := _SHARE.fullmatch(term):
        start, end = sorted([float(found[1] or 0), float(found[2])])
        hands = _top(start, end, term)
    elif found := _SPAN.fullmatch(term):
        hands = _span(found)
    elif found := _ANY_KICKER.fullmatch(term):
        hands = _any_kicker(found)
    else:
        message = (
            f"{quote(term)} is not a hand or a range. Write terms such as AhKh, QQ+, A5s-A2s, AKo:50% or 15%."
        )
        raise InvalidInput(message, code="unknown_term")
    return np.concatenate([np.empty(0, np.intp), *(MEMBERS[hand] for hand in hands)])


def _top(start: float, end: float, term: str) -> list[int]:
    """Whole hands, cut where that comes nearest to each share."""
    if end > 100:
        raise InvalidInput(f"{quote(term)} is more than all the hands.", code="unknown_term")
    order = preflop.ordering()
    shares = 100 * np.cumsum([0, *SIZES[order]]) / len(COMBOS)
    first, last = (int(np.abs(shares - share).argmin()) for share in (start, end))
    if end > start:  # However narrow, it holds a hand.
        last = max(last, first + 1)
    return order[first:last]


def _any_kicker(found: re.Match[str]) -> list[int]:
    high = RANKS[(found[1] or found[2]).lower()]
    if high == _TWO:
        raise InvalidInput(f"{quote(found[0])} is not a hand: no rank is below a two.", code="unknown_term")
    return [cell(high, low, suited) for low in range(_TWO, high) for suited in _SUITED[found[3].lower()]]


def _span(found: re.Match[str]) -> list[int]:
    def hand(first: int) -> tuple[int, int, str]:
        low, high = sorted(RANKS[rank.lower()] for rank in found.group(first, first + 1))
        return high, low, found[first + 2].lower()

    high, low, kind = hand(1)
    top, bottom, other = hand(5) if found[5] else (high, low, kind)
    if high == low and "s" in (kind, other):
        raise InvalidInput(f"{quote(found[0])} is not a hand: a pair cannot be suited.", code="unknown_term")
    if found[4] == "+":
        top, bottom = (ACE, ACE) if high == low else (high, high - 1)
    elif found[4] == "-":
        top, bottom = (_TWO, _TWO) if high == low else (high, _TWO)
    (high, low), (top, bottom) = sorted([(high, low), (top, bottom)])

    if (kind and other and kind != other) or not (
        top - bottom == high - low or (top == high and top > bottom)
    ):
        message = (
            f"The ends of {quote(found[0])} do not match. Write spans such as 66-33, A5s-A2s or T9s-65s."
        )
        raise InvalidInput(message, code="unknown_term")
    suits = _SUITED[kind or other]
    steps = range(bottom - low + 1)
    if top == high:  # Only the kicker rises, as in A5s-A2s.
        return [cell(high, low + step, suited) for step in steps for suited in suits]
    return [cell(high + step, low + step, suited) for step in steps for suited in suits]
