"""Reading a range as PokerStove, Equilab and solvers write it."""

import re
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import ACE
from games.kit.errors import InvalidInput
from games.kit.notation import RANKS, parse_cards, plain_text, require_different
from games.kit.words import quote
from games.poker.equity import preflop
from games.poker.equity.combos import COMBOS, MEMBERS, SIZES, Floats, cell, number_of

LONGEST_RANGE = 30_000
LEAST_WEIGHT = 1e-6

_RANK = "(10|[2-9tjqka])"
_CARD = "(?:10|[2-9tjqka])[cdhs♣♦♥♠♧♢♡♤❤]"
_NUMBER = r"([0-9]{1,3}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
_HAND = f"{_RANK}{_RANK}([so]?)"
_SPAN = re.compile(f"{_HAND}(?:(\\+)|-{_HAND})?", re.I)
_COMBO = re.compile(f"{_CARD} ?{_CARD}", re.I)
_SHARE = re.compile(f"(?:{_NUMBER}%?-)?{_NUMBER}%")
_WEIGHT = re.compile(f"{_NUMBER}(%?)")
_TOKEN = re.compile(
    rf"\[(?P<opens>{_NUMBER})%?\]|(?P<closes>\[/[0-9.% ]*\])"
    rf"|(?P<term>(?:{_CARD} (?={_CARD}(?!\w)))?[^\s,;、\[\](){{}}\"']+)",
    re.I,
)


def read_weights(text: str) -> Floats:
    """A weight for each combo. One that is named twice has its last weight."""
    if len(text) > LONGEST_RANGE:
        raise InvalidInput(f"The range is over {LONGEST_RANGE:,} characters long.", code="too_long")
    weights = np.zeros(len(COMBOS))
    for term, weight in _weighted_terms(text):
        weights[_combos(term)] = weight
    return weights


def _weighted_terms(text: str) -> Iterator[tuple[str, float]]:
    tidy = " ".join(plain_text(text).split())
    tidy = re.sub(r" ?([-:]) ?| ([+%])|\btop ", r"\1\2", re.sub("[–—−]", "-", tidy), flags=re.I)
    bracket = None
    for token in _TOKEN.finditer(tidy):
        if token["opens"]:
            bracket = _weight(token["opens"] + "%", token[0])
        elif token["closes"]:
            bracket = None
        else:
            term, colon, weight = token["term"].partition(":")
            yield term, _weight(weight, token[0]) if colon else 1.0 if bracket is None else bracket


def _weight(text: str, term: str) -> float:
    found = _WEIGHT.fullmatch(text)
    weight = float(found[1] + "e-2" * bool(found[2])) if found else -1
    if not 0 <= weight <= 1:
        message = f"The weight in {quote(term)} must be from 0 to 1, or from 0% to 100%."
        raise InvalidInput(message, code="invalid_weight")
    return weight and max(round(weight, 6), LEAST_WEIGHT)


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
    return order[first : max(last, first + (end > start))]


def _span(found: re.Match[str]) -> list[int]:
    def hand(first: int) -> tuple[int, int, str]:
        low, high = sorted(RANKS[rank.lower()] for rank in found.group(first, first + 1))
        return high, low, found[first + 2].lower()

    high, low, kind = hand(1)
    if high == low and kind == "s":
        raise InvalidInput(f"{quote(found[0])} is not a hand: a pair cannot be suited.", code="unknown_term")
    top, bottom, other = hand(5) if found[5] else (high, low, kind)
    if found[4]:
        top, bottom = (ACE, ACE) if high == low else (high, high - 1)
    (high, low), (top, bottom) = sorted([(high, low), (top, bottom)])

    if (kind and other and kind != other) or not (
        top - bottom == high - low or (top == high and top > bottom)
    ):
        message = (
            f"The ends of {quote(found[0])} do not match. Write spans such as 66-33, A5s-A2s or T9s-65s."
        )
        raise InvalidInput(message, code="unknown_term")
    suits = {"s": [True], "o": [False], "": [True, False]}[kind or other]
    steps = range(bottom - low + 1)
    return [cell(high + step * (top != high), low + step, suited) for step in steps for suited in suits]
