"""Holding a player's real decisions against a solution."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import pairwise

from games.kit.cards import Card
from games.kit.errors import InvalidInput
from games.poker.equity.combos import number_of
from games.poker.solver.lines import Position

IN_THE_MIX = 0.1
"""An action that the solver takes this often costs nothing. Any gap in its value is the solve's own error."""
OFF_THE_PATH = 0.01
"""After one that it takes less often, the opponent's strategy was never tuned against these cards."""


@dataclass(frozen=True)
class Played:
    """How a hand really went, from the start of a spot."""

    line: Sequence[str]
    player: int = 0
    cards: tuple[Card, ...] = ()
    """That player's. With none, there is nobody to mark."""
    decimals: int = 0
    """How many places of a whole number of chips are shown after the point."""


@dataclass(frozen=True)
class Mark:
    position: Position
    action: str
    chance: float | None
    """How often the solver does the same with these cards. None if they are not in the range."""
    cost: float | None
    """In chips."""
    best: str
    is_rough: bool
    """Whether the solver hardly ever gets here with these cards."""

    def is_mistake(self, exploitability: float) -> bool:
        """Whether it costs more than the solve's own error could. `exploitability` is in per cent of the pot.

        A later street is solved again to a share of its own pot, which is larger.
        """
        tolerance = 2 * exploitability / 100 * self.position.street.spot.pot
        return (self.cost or 0) > max(tolerance, 0.005 * self.position.pot)


def mark(position: Position, combo: int, action: str, earlier: Sequence[Mark]) -> Mark:
    """`earlier` are the same player's marks in this hand."""
    cost, chances = position.cost(combo, action), position.chances[:, combo]
    chance = float(chances[position.actions.index(action)]) if chances.any() else None
    return Mark(
        position=position,
        action=action,
        chance=chance,
        cost=0.0 if cost and (chance or 0) >= IN_THE_MIX else cost,
        best="" if cost is None else position.actions[position.values[:, combo].argmax()],
        is_rough=position.is_rare or any((each.chance or 0) < OFF_THE_PATH for each in earlier),
    )


def as_far_as_it_goes(start: Position, line: Sequence[str]) -> Iterator[Position]:
    """The positions along a line, up to where it leaves the tree."""
    with suppress(InvalidInput):
        yield from start.along(line)


def marks(positions: Sequence[Position], played: Played) -> list[Mark]:
    found: list[Mark] = []
    for position, after in pairwise(positions):
        if played.cards and position.point.kind == played.player:
            found.append(mark(position, number_of(played.cards), after.line[-1], found))
    return found
