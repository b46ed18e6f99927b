"""What a bot with a memory is told."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import Cards, View

if TYPE_CHECKING:
    from games.poker.bots.policy import Policy


@dataclass(frozen=True)
class FinishedHand:
    """A hand as one player saw it end."""

    names: Sequence[str]
    seat: int
    """That player's."""
    betting: Betting
    board: Cards
    """As far as it was dealt."""
    cards: Mapping[int, Cards]
    """By seat: the player's own, and those that were shown."""
    nets: Sequence[int]


class Player:
    """Subclass this for a bot that remembers. The arena makes a new one for each match and seat."""

    def hand_started(self, names: Sequence[str], seat: int) -> None:
        """Who is in each seat of this hand, and which is the bot's own. A name lasts the whole match."""

    def act(self, view: View) -> str | Mapping[str, float]:
        """An action's text, or each action's chance."""
        raise NotImplementedError

    def hand_ended(self, hand: FinishedHand) -> None:
        """It is told of every hand, even one in which it had no turn."""

    def match_ended(self) -> None:
        """Nothing more will be asked of it."""


class OpenPlayer(Player):
    """A Hold'em player that can say what it would do with every holding, so that it can be attacked."""

    def policy(self, view: View) -> "Policy":
        """It does not look at the view's cards."""
        raise NotImplementedError

    def act(self, view: View) -> Mapping[str, float]:
        return {str(action): chance for action, chance in self.policy(view).of(view.cards).items()}
