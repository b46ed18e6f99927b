"""The plain values that pass between Yahtzee's layers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.game import Game, Move
from games.yahtzee.engine.variants import Rules, Variant

GAME, SCOREPAD, ROLL = "game", "scorepad", "roll"
"""The kinds of saved game."""
MOST_PLAYERS = {GAME: 6, SCOREPAD: 12}


@dataclass(frozen=True)
class Action:
    """What a player asks for: `roll`, `score`, `correct`, `take_back` or `hint`."""

    name: str
    hold: Sequence[int] = ()
    """Dice to keep, by place."""
    keep: Sequence[int] = ()
    """Dice to keep, by face."""
    category: str = ""
    # On a scorepad:
    seat: int | None = None
    dice: Dice = ()
    points: int | None = None
    extra_yahtzee: bool = False


@dataclass(frozen=True)
class Hint:
    """A player asked the coach. It is logged, though it is no move."""

    seat: int


Entry = Move | Hint
"""One entry of a game's log."""


@dataclass(frozen=True)
class LiveState:
    """What is kept of a game between moves."""

    game: Game
    hinted: tuple[int, ...] = ()
    """The seats that have had a hint."""
    hint_at: int | None = None
    """How many moves had been made when the hint on show was asked for."""
    notice: str = ""
    """What the players are told of a fault in the server."""
    chances: tuple[float, ...] = ()
    """Each seat's chance of winning, near the end."""

    @property
    def shows_hint(self) -> bool:
        return self.hint_at == len(self.game.moves)


@dataclass(frozen=True)
class GameLog:
    """A saved game or scorepad."""

    players: int
    rules: Rules
    entries: Sequence[Entry]

    @property
    def hinted(self) -> list[int]:
        """The seats that had a hint."""
        return sorted({entry.seat for entry in self.entries if isinstance(entry, Hint)})

    def game_after(self, step: int) -> Game:
        """The game after so many entries. Points come from the log, so no rule is run again."""
        moves = [entry for entry in self.entries[:step] if not isinstance(entry, Hint)]
        return Game.new(self.players, self.rules, moves)


@dataclass(frozen=True)
class ScoredRoll:
    dice: Dice
    scores: Mapping[str, int]
    variant: Variant


@dataclass(frozen=True)
class Tally:
    """How one person has done, over the cards that they finished."""

    name: str
    games: int
    wins: int
    """A shared win counts. A game alone is not won."""
    best: int
    average: float


@dataclass(frozen=True)
class HeadToHead:
    """How often one person finished ahead of a rival, level with them, and behind them."""

    rival: str
    ahead: int
    level: int
    behind: int

    @property
    def games(self) -> int:
        return self.ahead + self.level + self.behind


@dataclass(frozen=True)
class LastGame:
    names: Sequence[str]
    """Of its people."""
    rules: Rules
