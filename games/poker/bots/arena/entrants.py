"""Who plays in the arena. Whatever a bot gets wrong, it only folds."""

import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from games.kit.chance import Source
from games.kit.errors import InvalidInput
from games.poker.bots.arena.programs import Program, ProgramFault
from games.poker.bots.memory import FinishedHand, OpenPlayer, Player
from games.poker.bots.policy import Bot, Mix, Policy, draw, read_answer
from games.poker.engine.betting.actions import FOLD, Action
from games.poker.engine.hand.state import View
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import MASKS, Floats, number_of

FAILURES = Exception, SystemExit


@dataclass(frozen=True)
class Entrant:
    name: str
    choose: Callable[[View], Mix] | None = None
    """For a bot with no memory."""
    new_player: Callable[[], Player] | None = None
    """For one with."""

    @classmethod
    def of(cls, bot: Bot) -> Self:
        return cls(bot.name, new_player=bot.new_player) if bot.new_player else cls(bot.name, choose=bot)

    @classmethod
    def program(cls, name: str, command: Sequence[str], seconds: float) -> Self:
        return cls(name, new_player=partial(Program, command, seconds))


class Choice(NamedTuple):
    action: Action
    chances: Floats
    """How likely each holding was to make it, or else a mark on the one that is held. For Hold'em only."""
    policy: Policy | None = None


class SeatedBot:
    """An entrant in one place at the table, for one match."""

    def __init__(self, entrant: Entrant, name: str) -> None:
        self.name, self._choose = name, entrant.choose
        self.faults: list[str] = []
        """Since they were last taken."""
        self._player: Player | None = None
        if entrant.new_player:
            try:
                self._player = entrant.new_player()
            except FAILURES as error:
                self._note(error)

    @property
    def remembers(self) -> bool:
        return self._player is not None

    def hand_started(self, names: Sequence[str], seat: int) -> None:
        self._tell(lambda player: player.hand_started(names, seat))

    def hand_ended(self, hand: FinishedHand) -> None:
        self._tell(lambda player: player.hand_ended(hand))

    def match_ended(self) -> None:
        self._tell(lambda player: player.match_ended())

    def move(self, view: View, luck: Source) -> Choice:
        try:
            if policy := self._whole_policy(view):
                action = draw(policy.of(view.cards), luck)
                return Choice(action, policy.likelihood(action), policy)
            action = draw(self._mix(view), luck)
        except FAILURES as error:
            self._note(error)
            action = FOLD
        if view.variant is not HOLDEM:
            return Choice(action, np.ones(len(MASKS)))
        return Choice(action, (np.arange(len(MASKS)) == number_of(view.cards)).astype(float))

    def _whole_policy(self, view: View) -> Policy | None:
        if isinstance(self._player, OpenPlayer):
            return self._player.policy(view)
        bot = self._choose
        if isinstance(bot, Bot) and bot.quick_for_all and view.variant is HOLDEM:
            return bot.for_all(view.betting, view.board)
        return None

    def _mix(self, view: View) -> Mix:
        if self._player:
            answer = self._player.act(replace(view, betting=view.betting.after()))
            return read_answer(self.name, view.betting, answer)
        if not self._choose:
            raise InvalidInput("It could not be made, so it is out of this match.")
        return self._choose(view)

    def _tell(self, tell: Callable[[Player], object]) -> None:
        if self._player:
            try:
                tell(self._player)
            except FAILURES as error:
                self._note(error)

    def _note(self, error: BaseException) -> None:
        if isinstance(error, InvalidInput | ProgramFault):
            self.faults.append(str(error))
        else:
            place = traceback.extract_tb(error.__traceback__)[-1]
            self.faults.append(f"It raised {error!r} at line {place.lineno} of {Path(place.filename).name}.")
