"""Where the cards are. Every card that moves, in play or in a replay, moves here."""

from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from games.highcard.engine.results import Battle, RoundResult


@dataclass
class Player:
    name: str
    hand: deque[int] = field(default_factory=deque)
    """The top card is on the left."""
    won: list[int] = field(default_factory=list)
    _scoring: Callable[["Player"], int] | None = field(default=None, repr=False, compare=False)

    @property
    def score(self) -> int:
        return self._scoring(self) if self._scoring else len(self.won)


class Standing(NamedTuple):
    """The number of cards in each place, and the scores. Lists go by seat."""

    hands: list[int]
    piles: list[int]
    scores: list[int]
    pot: int


class CardPiles:
    """The hands, the piles of cards won, and the pot."""

    def __init__(
        self,
        names: Sequence[str],
        hands: Iterable[Iterable[int]],
        *,
        to_hand: bool,
        scoring: Callable[[Sequence[int]], int] = len,
    ) -> None:
        def score(player: Player) -> int:
            return scoring(player.hand if to_hand else player.won)

        self.players = [
            Player(name, deque(hand), _scoring=score) for name, hand in zip(names, hands, strict=True)
        ]
        self.named = {player.name: player for player in self.players}
        self.pot: list[int] = []
        self.laid_by: list[str] = []
        self._to_hand = to_hand

    def lay(self, battle: Battle) -> None:
        """Each face-down layer goes to the pot by seat, then the face-up cards."""
        for layer in range(max(len(lay.down) for lay in battle)):
            for lay in battle:
                if layer < len(lay.down):
                    self._put(lay.name, lay.down[layer])
        for lay in battle:
            self._put(lay.name, lay.up)

    def _put(self, name: str, card: int) -> None:
        self.named[name].hand.remove(card)
        self.pot.append(card)
        self.laid_by.append(name)

    def award(self, name: str, cards: Sequence[int]) -> None:
        """Hand over the oldest cards of the pot, in the order given."""
        self._give(name, cards)
        del self.pot[: len(cards)], self.laid_by[: len(cards)]

    def split(self, names: Sequence[str]) -> None:
        """Deal the pot round these players. Cards that do not divide stay in it."""
        shared = len(self.pot) // len(names) * len(names)
        for turn, name in enumerate(names):
            self._give(name, self.pot[turn : shared : len(names)])
        del self.pot[:shared], self.laid_by[:shared]

    def _give(self, name: str, cards: Sequence[int]) -> None:
        player = self.named[name]
        (player.hand if self._to_hand else player.won).extend(cards)

    def replay(self, result: RoundResult) -> None:
        for battle in result.battles:
            self.lay(battle)
        if result.winner is not None:
            self.award(result.winner, result.taken)

    def standing(self) -> Standing:
        return Standing(
            hands=[len(player.hand) for player in self.players],
            piles=[len(player.won) for player in self.players],
            scores=[player.score for player in self.players],
            pot=len(self.pot),
        )

    def position(self, *, with_owners: bool) -> Hashable:
        """All that decides the rest of a game whose winnings go to the hand."""
        hands = [tuple(player.hand) for player in self.players]
        return *hands, tuple(self.pot), tuple(self.laid_by) if with_owners else None
