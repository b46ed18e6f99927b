"""A game that is put away after every move. It goes on from where the cards lie, not from the deal."""

import hashlib
from base64 import b64encode
from collections import deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from games.highcard.engine.game import CardGame
from games.highcard.engine.results import Battle
from games.highcard.engine.state import Cards
from games.highcard.engine.strategies import HABIT_MEMORY
from games.highcard.engine.table import Standing


@dataclass(frozen=True)
class Checkpoint:
    """All that the rest of a game depends on. It holds every hand. Tuples go by seat."""

    names: tuple[str, ...]
    rounds: int
    hands: tuple[Cards, ...]
    won: tuple[Cards, ...]
    pot: Cards
    laid_by: tuple[str, ...]
    """Who put each card in the pot."""
    battles: tuple[Battle, ...]
    """Those of a round that is under way."""
    choices: tuple[tuple[int, int | None], ...]
    shown: tuple[Cards, ...]
    """As much as the bots remember of the cards that were turned up."""
    positions: str
    """A short digest of the position after each round, for noticing a cycle. Each ends with `=`."""


class OngoingGame(CardGame):
    """A game that can go on from a checkpoint. Its `log` holds only the rounds since then."""

    def __init__(self, deck: Iterable[int] | str, names: Sequence[str], *more: Any, **options: Any) -> None:
        self.earlier_rounds = 0
        self.standings: list[Standing] = []
        """At the start of `log`, and after each of its rounds."""
        self._positions = ""
        super().__init__(deck, names, *more, **options)

    def checkpoint(self) -> Checkpoint:
        remembered = slice(None) if self.rules.winnings == "pile" else slice(-HABIT_MEMORY, None)
        return Checkpoint(
            names=self.names,
            rounds=self._rounds_played(),
            hands=tuple(tuple(player.hand) for player in self.players),
            won=tuple(tuple(player.won) for player in self.players),
            pot=tuple(self.pot),
            laid_by=tuple(self._piles.laid_by),
            battles=tuple(self.battles),
            choices=tuple(self._choices.items()),
            shown=tuple(tuple(cards[remembered]) for cards in self._shown.values()),
            positions=self._positions,
        )

    def go_to(self, checkpoint: Checkpoint) -> None:
        """Lay the cards out as they were. The game must have the same deck, names and rules."""
        for player, hand, won in zip(self.players, checkpoint.hands, checkpoint.won, strict=True):
            player.hand, player.won = deque(hand), list(won)
        self.pot[:], self._piles.laid_by[:] = checkpoint.pot, checkpoint.laid_by
        self.log, self.battles = [], list(checkpoint.battles)
        self.earlier_rounds, self.standings = checkpoint.rounds, [self._piles.standing()]
        self._choices, self._outcome = dict(checkpoint.choices), None
        self._shown = {name: list(cards) for name, cards in zip(self.names, checkpoint.shown, strict=True)}
        self._positions = checkpoint.positions

    def chosen(self, seat: int) -> int | None:
        """The card that this seat has put down for the battle that is still to be turned up."""
        return self._choices.get(seat)

    def _next_round(self) -> None:
        self.standings.append(self._piles.standing())
        super()._next_round()

    def _rounds_played(self) -> int:
        return self.earlier_rounds + len(self.log)

    def _rounds_since(self, position: Hashable) -> int:
        digest = b64encode(hashlib.blake2b(ascii(position).encode(), digest_size=8).digest()).decode()
        found = self._positions.find(digest)
        self._positions += digest
        if found < 0:
            return 0
        return (len(self._positions) - found) // len(digest) - 1
