"""The comparisons, scoring rules and endings that ship. A user's own are functions of the same shapes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from games.highcard.engine.table import Player

Compare = Callable[[Mapping[str, int]], Iterable[str]]
Scoring = Callable[[Sequence[int]], int]
End = Callable[[Sequence[Player]], bool]

F = TypeVar("F", bound=Callable[..., Any])


def predictable(plugin: F) -> F:
    """Promise that a plug-in answers from the position alone, with no chance, clock or memory.

    Only then does a repeated position prove that a game goes round for ever.
    """
    plugin.predictable = True  # type: ignore[attr-defined]
    return plugin


def is_predictable(plugin: object) -> bool:
    return getattr(plugin, "predictable", False)


@predictable
def high(cards: Mapping[str, int]) -> list[str]:
    best = max(cards.values())
    return [name for name, card in cards.items() if card == best]


@predictable
def low(cards: Mapping[str, int]) -> list[str]:
    best = min(cards.values())
    return [name for name, card in cards.items() if card == best]


@predictable
def first_empty(players: Sequence[Player]) -> bool:
    return not all(player.hand for player in players)


@predictable
def last_standing(players: Sequence[Player]) -> bool:
    return sum(1 for player in players if player.hand) <= 1


COMPARISONS: dict[str, Compare] = {"high": high, "low": low}
SCORINGS: dict[str, Scoring] = {"cards": len, "value": sum}
ENDINGS: dict[str, End] = {"first_empty": first_empty, "last_standing": last_standing}
