"""What a bot is."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from math import inf
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from games.kit.chance import Source, below
from games.kit.errors import InvalidInput
from games.kit.words import quote
from games.poker.bots.memory import Player
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import Cards, View
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import COMBOS, Floats, number_of

Mix = Mapping[Action, float]
Wishes = Iterable[tuple[Action, Floats | float]]
"""Actions in order of preference, each with its share of what the others leave."""
NEGLIGIBLE = 1e-4


@dataclass(frozen=True)
class Policy:
    """The chance of each action, for all 1,326 holdings at once."""

    actions: Sequence[Action]
    chances: Floats
    """By action and then by combo."""

    @classmethod
    def in_order(cls, wishes: Wishes, otherwise: Action) -> Self:
        """A policy from actions in order of preference. Each takes its share of what the others left."""
        merged: dict[Action, Floats] = {}
        left = np.ones(len(COMBOS))
        for action, share in [*wishes, (otherwise, 1.0)]:
            taken = left * np.clip(share, 0, 1)
            merged[action] = merged.get(action, 0) + taken
            left = left - taken
        return cls(list(merged), np.array(list(merged.values())))

    def of(self, cards: Cards) -> dict[Action, float]:
        column = self.chances[:, number_of(cards)]
        column = np.where(column < NEGLIGIBLE, 0, column)
        return {
            action: chance
            for action, chance in zip(self.actions, (column / column.sum()).tolist(), strict=True)
            if chance
        }

    def likelihood(self, action: Action) -> Floats:
        """How likely each holding is to do this. A raise of another size counts as any raise."""
        rows = [row for row, each in enumerate(self.actions) if each == action]
        rows = rows or [row for row, each in enumerate(self.actions) if each.kind == action.kind]
        return self.chances[rows].sum(axis=0) if rows else np.ones(len(COMBOS))


def mix_in_order(wishes: Wishes, otherwise: Action) -> Mix:
    """As `Policy.in_order`, for just one hand."""
    return Policy.in_order(wishes, otherwise).of(COMBOS[0])


Strategy = Callable[[Betting, Cards], Policy]
"""From the public state alone."""


@dataclass(frozen=True)
class Bot:
    """A player. Call it with a view to get the chance of each action."""

    name: str
    about: str
    choose: Callable[[View], Mix]
    for_all: Strategy
    """In Hold'em, with one board."""
    quick_for_all: bool = False
    """Whether `for_all` costs no more than one answer does."""
    new_player: Callable[[], Player] | None = None
    """For a bot that remembers."""

    def __call__(self, view: View) -> Mix:
        return self.choose(view)

    @classmethod
    def from_strategy(
        cls, name: str, about: str, strategy: Strategy, otherwise: Callable[[View], Mix]
    ) -> Self:
        """A strategy is for Hold'em with one board. `otherwise` plays every other game."""

        def choose(view: View) -> Mix:
            if view.variant is HOLDEM and not view.second_board:
                return strategy(view.betting, view.board).of(view.cards)
            return otherwise(view)

        return cls(name=name, about=about, choose=choose, for_all=strategy, quick_for_all=True)

    @classmethod
    def from_function(
        cls, name: str, about: str, function: Callable[[View], str | Mapping[str, float]]
    ) -> Self:
        def choose(view: View) -> Mix:
            return read_answer(name, view.betting, function(replace(view, betting=view.betting.after())))

        def for_all(betting: Betting, board: Cards) -> Policy:
            passive = {betting.legal_actions().give_up: 1.0}
            mixes = [choose(View(c, board, betting)) if set(board).isdisjoint(c) else passive for c in COMBOS]
            actions = sorted({action for mix in mixes for action in mix})
            return Policy(actions, np.array([[mix.get(action, 0) for mix in mixes] for action in actions]))

        return cls(name, about, choose, for_all)

    @classmethod
    def from_class(cls, name: str, about: str, kind: type[Player]) -> Self:
        """Outside the arena nothing keeps its memory, so each decision is a new player's first."""

        def afresh(view: View) -> str | Mapping[str, float]:
            player, seats = kind(), range(len(view.betting.stacks))
            player.hand_started(
                [name if seat == view.seat else f"Seat {seat + 1}" for seat in seats], view.seat
            )
            return player.act(view)

        return replace(cls.from_function(name, about, afresh), new_player=kind)


def read_answer(name: str, betting: Betting, answer: str | Mapping[str, float]) -> Mix:
    """A user's bot gives an action's text, or weights for several."""
    weights = {answer: 1.0} if isinstance(answer, str) else answer
    if not isinstance(weights, Mapping) or not all(isinstance(each, Real) for each in weights.values()):
        raise InvalidInput(f"The bot {name} gave {quote(answer)}, which is no action, nor chances for some.")
    total, mix = sum(weights.values()), dict[Action, float]()
    if not 0 < total < inf or min(weights.values()) < 0:
        raise InvalidInput(f"The bot {name} gave no action a chance, or one a negative chance.")
    for text, weight in weights.items():
        action = _within_the_limit(betting, Action.parse(text))
        mix[action] = mix.get(action, 0) + weight / total
    return mix


def _within_the_limit(betting: Betting, action: Action) -> Action:
    """The action as it is taken. Under pot limit, a bot that asks for more raises the pot."""
    most = betting.legal_actions().max_raise_to
    if betting.limit is Limit.POT and most and (action.kind == "all-in" or action.to > most):
        return betting.largest_raise()
    return betting.after(action).turns[-1].action


def draw(mix: Mix, source: Source) -> Action:
    """One action from the mix. They lie from timid to bold, so that bots with the same luck mostly agree."""
    left = below(1 << 32, source) / (1 << 32)
    for action in sorted(mix, key=lambda action: (action.kind != "fold", action.to)):
        if (left := left - mix[action]) < 0:
            break
    return action


def above(values: NDArray[Any] | float, threshold: float | Floats, softness: float) -> NDArray[Any]:
    """From 0 below the threshold to 1 above it, gradually, so that play is mixed near the line."""
    return np.clip(0.5 + (values - threshold) / (2 * softness), 0, 1)
