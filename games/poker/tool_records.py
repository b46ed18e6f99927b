"""What the tools store, as plain values. `repository/codecs/` writes and reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto

from games.kit.cards import Card
from games.poker.engine import Deal
from games.poker.engine.hand.settlement import Settlement
from games.poker.engine.variants import HOLDEM, Variant


class Round(Enum):
    HOLE_CARDS = auto()
    FLOP = auto()
    TURN = auto()
    RIVER = auto()
    SHOWDOWN = auto()


@dataclass(frozen=True)
class Holding:
    name: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Winner:
    name: str
    hand_name: str
    best: tuple[Card, ...]


@dataclass(frozen=True)
class LoggedRound:
    """One entry of a saved deal's log. It has hole cards, new cards for the board, or winners."""

    round: Round
    holdings: Sequence[Holding] = ()
    board_cards: tuple[Card, ...] = ()
    winners: Sequence[Winner] = ()


@dataclass(frozen=True)
class LoggedDeal:
    """A saved deal, hunt or showdown."""

    deal: Deal
    rounds: Sequence[LoggedRound]


@dataclass(frozen=True)
class SettledHand:
    """A hand from a real table, with its pots paid. Amounts are whole numbers of the smallest unit."""

    settlement: Settlement
    board: tuple[Card, ...]
    chip: int
    """The smallest chip."""
    button: int
    """A seat, from 0."""
    decimals: int
    """The decimal places that amounts are written with."""
    variant: Variant = HOLDEM
    second_board: tuple[Card, ...] = ()
