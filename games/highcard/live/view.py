"""A game in play as one visitor may see it."""

from dataclasses import dataclass
from typing import NamedTuple

from games.highcard.engine.setup import Setup
from games.highcard.records import Battles, Deal, End, Round


class Choice(NamedTuple):
    card: int
    copies: int
    """How many cards of that value the player could play."""


@dataclass(frozen=True)
class HighCardView:
    setup: Setup
    choosing: bool
    recent: tuple[Deal | Round, ...]
    """The latest entries of the log, oldest first. There is always one."""
    war: Battles
    """The battles so far of a round that a tie has prolonged."""
    hand_sizes: tuple[int, ...]
    pot: int
    waiting: tuple[int, ...]
    """The people's seats that have yet to play a card."""
    your_turn: tuple[int, ...]
    """Those of them that are this visitor's."""
    choices: tuple[Choice, ...]
    """For the first of `your_turn`, lowest first. Empty where people flip their top card."""
    chosen: int | None
    """The card that this visitor has chosen and that is not yet turned up. None on a shared device."""
    end: End | None
