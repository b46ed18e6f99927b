"""The plain values that pass between High Card's layers.

The entries of a log are named tuples, since a long game makes tens of thousands of them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from games.highcard.engine import CardGame, GameState
from games.highcard.engine.ongoing import Checkpoint
from games.highcard.engine.results import Kind
from games.highcard.engine.setup import Setup
from games.highcard.engine.simulation import Totals
from games.highcard.engine.state import Cards

AMONG_BOTS, WITH_PEOPLE = "auto", "played"
"""The kinds of saved game."""


class SeatLay(NamedTuple):
    """What one seat put down in one battle."""

    seat: int
    up: int
    down: tuple[int | None, ...]
    """None for a card that nobody saw."""


Battles = tuple[tuple[SeatLay, ...], ...]
"""A round's first cards, then each war."""


class Counts(NamedTuple):
    """How many cards lie in each place, and the scores. Lists go by seat."""

    hands: list[int]
    piles: list[int]
    scores: list[int] | None
    """None where they would give away cards that nobody has seen."""
    pot: int


class Deal(NamedTuple):
    cards: tuple[Cards, ...] | None
    """Each hand, top first. None in a game with people."""
    counts: Counts


class Round(NamedTuple):
    number: int
    battles: Battles
    winner: int | None
    won: int
    """How many cards the winner took."""
    pickup: Cards | None
    """Those cards, in the order that they were picked up. None in a game with people."""
    counts: Counts


class End(NamedTuple):
    outcome: Kind
    winner: int | None
    scores: Sequence[int]
    rounds: int
    pot: int
    period: int | None
    """In a cycle, how many rounds it takes to repeat."""


Entry = Deal | Round | End


@dataclass(frozen=True)
class GameLog:
    """A finished game."""

    names: Sequence[str]
    setup: Setup
    deal: Deal
    rounds: Sequence[Round]
    end: End


@dataclass(frozen=True)
class BotGame:
    """A game among bots that has just been played to its end."""

    setup: Setup
    seed: int
    game: CardGame


@dataclass(frozen=True)
class LiveSetup:
    setup: Setup
    choosing: bool
    """Whether people choose their card. Otherwise they flip the top one."""


@dataclass(frozen=True)
class LiveState:
    """What is kept of a game between moves."""

    checkpoint: Checkpoint
    recent: Sequence[Deal | Round]
    """The latest entries of the log, oldest first."""
    end: End | None = None


StoredState = LiveState | GameState
"""Release 0.1.0 kept the whole game, from the deal."""


class Side(NamedTuple):
    """One setup of a simulation, and its totals so far."""

    setup: Setup
    totals: Totals


@dataclass(frozen=True)
class Simulation:
    """One setup, or two to compare, each to be played `games` times."""

    sides: Sequence[Side]
    games: int
    seed: int

    @property
    def played(self) -> int:
        """The games so far of each side. The sides keep in step."""
        return self.sides[0].totals.games

    @property
    def done(self) -> int:
        return self.played * len(self.sides)

    @property
    def total(self) -> int:
        return self.games * len(self.sides)
