"""Ways to choose a card, and what a player knows when choosing."""

import inspect
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from statistics import fmean
from typing import Any, NamedTuple

from games.highcard.engine.plugins import is_predictable, predictable
from games.highcard.engine.rules import Rules
from games.kit.errors import InvalidInput, require_choice
from games.kit.words import counted

CUSTOM = "custom"
HABIT_MEMORY = 3


class History(Sequence[int]):
    """Cards that can be read and not changed. A copy for every turn would make long games quadratic."""

    def __init__(self, cards: list[int]) -> None:
        self._cards = cards

    def __getitem__(self, index: Any) -> Any:
        return self._cards[index]

    def __len__(self) -> int:
        return len(self._cards)


@dataclass(frozen=True, slots=True)
class View:
    """What one player may know. It holds no other hand, no face-down card and no choice still unturned."""

    seat: int
    rules: Rules
    deck: tuple[int, ...]
    """Sorted, so it tells nothing of the deal."""
    hand_sizes: tuple[int, ...]
    pot_size: int
    shown: tuple[Sequence[int], ...]
    """For each seat, the cards that it has turned up, oldest first."""
    luck: float
    """A fresh draw from 0 up to 1. A strategy that takes its chance from here repeats with the seed."""


@predictable
def top(hand: Sequence[int]) -> int:
    return hand[0]


@predictable
def highest(hand: Sequence[int]) -> int:
    return max(hand)


@predictable
def lowest(hand: Sequence[int]) -> int:
    return min(hand)


def random(hand: Sequence[int], view: View) -> int:
    return hand[int(view.luck * len(hand))]


def counter(hand: Sequence[int], view: View) -> int:
    """Guess the rivals' next cards from their habits. Win cheaply, or lose with the worst card."""
    sign = -1 if view.rules.compare == "low" else 1
    unseen = Counter(view.deck) - Counter(hand)
    if view.rules.winnings == "pile":
        unseen -= Counter(card for cards in view.shown for card in cards[:])
    theirs, mine = sorted(sign * card for card in unseen.elements()), sorted(sign * card for card in hand)

    guesses = [
        _guess([sign * card for card in cards[-HABIT_MEMORY:]], theirs)
        for seat, cards in enumerate(view.shown)
        if seat != view.seat and cards and view.hand_sizes[seat] and theirs
    ]
    cheapest_win = bisect_right(mine, max(guesses)) if guesses else 0
    can_win = cheapest_win < len(mine)
    return sign * mine[cheapest_win if can_win else 0]


def _guess(recent: Sequence[int], possible: Sequence[int]) -> int:
    """A rival's likely next card: one that stands as high among `possible` as their recent cards did."""

    def height(card: int) -> float:
        below, above = bisect_left(possible, card), len(possible) - bisect_right(possible, card)
        return below / max(below + above, 1)

    return possible[round(fmean(map(height, recent)) * (len(possible) - 1))]


STRATEGIES: dict[str, Callable[..., int]] = {
    strategy.__name__: strategy for strategy in (top, highest, lowest, random, counter)
}


class Strategy(NamedTuple):
    name: str
    choose_card: Callable[..., int]
    takes_view: bool
    predictable: bool


def read_strategies(given: Sequence[object] | None, players: int) -> list[Strategy]:
    """One for each player: a name, a function, or an object with a `choose_card` method."""
    given = ["top"] * players if given is None else given
    if isinstance(given, str) or len(given) != players:
        found = 1 if isinstance(given, str) else len(given)
        message = f"Give one strategy for each of the {counted(players, 'player')}, not {found:,}."
        raise InvalidInput(message, code="wrong_count", field="strategies")

    strategies = []
    for seat, each in enumerate(given):
        if callable(function := getattr(each, "choose_card", each)):
            strategies.append(_inspect(CUSTOM, function))
        else:
            require_choice(each, STRATEGIES, field=f"strategies.{seat}", what="strategy")
            strategies.append(_shipped(each))
    return strategies


@cache
def _shipped(name: str) -> Strategy:
    return _inspect(name, STRATEGIES[name])


def _inspect(name: str, function: Callable[..., int]) -> Strategy:
    try:
        parameters = list(inspect.signature(function).parameters.values())
    except ValueError:  # Built-in functions such as `max` have no signature.
        parameters = []
    takes_view = len(parameters) > 1 and (
        parameters[1].name == "view" or parameters[1].default is inspect.Parameter.empty
    )
    return Strategy(
        name=name, choose_card=function, takes_view=takes_view, predictable=is_predictable(function)
    )
