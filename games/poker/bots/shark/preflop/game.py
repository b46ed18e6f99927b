"""The betting before the flop, as a game among the 169 hands."""

from collections.abc import Hashable
from functools import cache
from typing import cast

import numpy as np

from games.poker.bots import strength
from games.poker.bots.shark import prizes
from games.poker.bots.shark.headsup.buckets import mean_and_swing
from games.poker.bots.shark.multiway.game import Game, Matchups
from games.poker.bots.shark.preflop import charts, gains
from games.poker.bots.shark.tree import Tree, deepest_bet, raises_so_far
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.rules import Betting
from games.poker.equity import Range
from games.poker.equity.combos import HANDS, SIZES, Floats
from games.poker.solver.kernels.state import Vectors

SHORT = 25
"""In big blinds."""
CROWDED = 0.82, 0.45
"""A claim's curve where three see the flop. Weak hands collect less there, and the shares add up to 1."""


def usual_raise(betting: Betting) -> Action:
    raises = raises_so_far(betting)
    legal = betting.legal_actions()
    limpers = sum(turn.action.kind == "call" for turn in betting.turns)
    last_to_act = betting.to_act == max(betting.entered | {betting.to_act or 0})
    if raises:
        return betting.pot_raise(0.55 if raises > 1 else 0.85 if last_to_act else 1.3)
    blind_on_blind = len(betting.still_in) == 2 and len(betting.stacks) > 2
    opening = 2 if deepest_bet(betting) <= SHORT * betting.big_blind else 2.3
    return legal.raise_near(betting.big_blind * (3 + limpers if limpers or blind_on_blind else opening))


def usual_actions(betting: Betting, most_players: int = 3) -> list[Action]:
    """Only the small blind limps, nobody calls a re-raise cold, and only so many go on."""
    legal = betting.legal_actions()
    raises = raises_so_far(betting)
    entered = betting.entered
    cold = betting.to_act not in entered
    facing_all_in = legal.min_raise_to is None
    if cold and len(entered) >= (most_players if raises < 3 else 2):
        return [legal.give_up]
    calls = facing_all_in or not cold or raises == 1 or (raises == 0 and len(betting.still_in) == 2)
    sized = (
        [usual_raise(betting)] if raises < 3 and usual_raise(betting).to < 0.4 * deepest_bet(betting) else []
    )
    return list(dict.fromkeys([legal.give_up, *[legal.stay] * calls, *sized, betting.largest_raise()]))


class Flops:
    """What the play after the flop adds, by the models of `gains`."""

    def __init__(self, models: Floats) -> None:
        self._models = models
        self._gains: dict[Hashable, Vectors] = {}

    def curve(self, ending: Betting, seat: int) -> tuple[float, float]:
        return CROWDED if len(ending.still_in) > 2 and gains.room(ending) >= 0 else (1, 0)

    def contest(self, ending: Betting, seat: int, rival: int) -> Hashable | None:
        room = gains.room(ending)
        return (room, gains.story(ending, max(seat, rival)), seat > rival) if room >= 0 else None

    def gains(self, contest: Hashable) -> Vectors:
        if contest not in self._gains:
            room, story, acts_last = cast(tuple[int, int, bool], contest)
            matrix = gains.matrix(self._models[room, story], acts_last=acts_last)
            self._gains[contest] = np.ascontiguousarray(matchups().meetings * matrix.T, np.float32)
        return self._gains[contest]


@cache
def trained_flops() -> Flops:
    return Flops(np.load(charts.FOLDER / charts.GAINS))


def new_game(tree: Tree, paid: prizes.Prizes = ()) -> Game:
    return Game(tree, matchups(), trained_flops(), paid)


@cache
def matchups() -> Matchups:
    shares, meetings = np.ascontiguousarray((strength.hand_matchups() / SIZES).swapaxes(1, 2), np.float32)
    boards, possible = strength.some_boards()
    swings = mean_and_swing(boards.shares(Range.parse("30%").weights), possible > 0)[1]
    by_hand = np.bincount(HANDS, swings**2) / SIZES
    return Matchups(meetings=meetings, shares=shares, swings=by_hand.astype(np.float32))
