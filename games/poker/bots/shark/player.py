"""The shark: charts before the flop, and a solve of each later street.

Its work is bounded by iterations, so a spot always gets the same answer from the same notes.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache

import numpy as np

from games.poker.bots import regular, strength
from games.poker.bots.habits import model
from games.poker.bots.habits.model import Move, Situation
from games.poker.bots.habits.notes import Notebook, Notes
from games.poker.bots.memory import FinishedHand, OpenPlayer
from games.poker.bots.policy import Policy
from games.poker.bots.reading import CHIPS_ALONE, Context, Reader, Spot, Start
from games.poker.bots.shark import prizes
from games.poker.bots.shark.headsup import streets
from games.poker.bots.shark.headsup.streets import Solved
from games.poker.bots.shark.multiway import streets as multiway
from games.poker.bots.shark.preflop import leaning, short_stacks, translation
from games.poker.engine.betting.actions import CALL, FOLD, Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import Cards, View
from games.poker.equity.combos import Floats

LONGEST_LINE = 8
"""Each odd raise needs a new solve, so a longer war of raises is read by habit."""
SURPRISE = 0.05
"""The share of a range that is kept for hands that the shark itself would not have played so."""


def shark(betting: Betting, board: Cards) -> Policy:
    """Its sound play, for chips."""
    return READER.read(betting, board)[1]


def policy_for(view: View, notes: Mapping[int, Notes] | None = None) -> Policy:
    """Its play for the view's prizes, with these notes on the other seats."""
    return READER.read(view.betting, view.board, context_of(view, notes or {}))[1]


def context_of(view: View, notes: Mapping[int, Notes]) -> Context:
    seats = range(len(view.betting.stacks))
    telling = {seat: each for seat, each in notes.items() if each.is_telling and seat != view.seat}
    paid = prizes.at_stake(view.prizes, len(seats))
    return Context(paid, view.seat, tuple(map(telling.get, seats))) if telling else Context(paid)


class Shark(OpenPlayer):
    """The shark in the arena, where it keeps its own notes."""

    def __init__(self) -> None:
        self.notebook = Notebook[str]()
        self._others: dict[int, str] = {}

    def hand_started(self, names: Sequence[str], seat: int) -> None:
        self._others = {at: name for at, name in enumerate(names) if at != seat}

    def policy(self, view: View) -> Policy:
        return policy_for(view, {seat: self.notebook.on(name) for seat, name in self._others.items()})

    def hand_ended(self, hand: FinishedHand) -> None:
        self.notebook.add(self._others, hand.betting, hand.board, hand.cards)


def solved_street(spot: Spot, *coming: Action) -> tuple[Solved, list[Action]] | None:
    """The solve that has this spot and these actions, and the street so far.

    None unless it began heads-up, with no limit.
    """
    betting = spot.betting
    earlier = tuple(turn.action for turn in betting.turns if turn.street < betting.street)
    line = [turn.action for turn in betting.turns[len(earlier) :]]
    if not spot.board or len(betting.still_in) + sum(action.kind == "fold" for action in line) > 2:
        return None
    if len(line) + len(coming) > LONGEST_LINE or betting.limit is not Limit.NO:
        return None
    start = Start.of(betting)
    odd = streets.odd_part(start.betting().after(*earlier), [*line, *coming])
    return _solve(start, earlier, spot.board, spot.opening.tobytes(), odd, spot.context), line


@lru_cache(maxsize=16)
def _solve(
    start: Start,
    earlier: tuple[Action, ...],
    board: Cards,
    ranges: bytes,
    odd: tuple[Action, ...],
    context: Context = CHIPS_ALONE,
) -> Solved:
    return streets.solve(
        root=start.betting().after(*earlier),
        board=board,
        ranges=np.frombuffer(ranges).reshape(len(start.stacks), -1),
        odd=odd,
        context=context,
    )


def _play(spot: Spot) -> Policy:
    if not spot.board:
        return _before_the_flop(spot)
    if spot.betting.limit is not Limit.NO:
        return regular.play(spot)
    policy = _after_the_flop(spot)
    return _keeping_the_nuts(spot, policy) if spot.context.prizes and FOLD in policy.actions else policy


def _keeping_the_nuts(spot: Spot, policy: Policy) -> Policy:
    """A bucket gives even the nuts some chance of losing, which is too much if a prize is all but won."""
    is_unbeaten = strength.equity(spot.board, [strength.ANY_TWO]) > 1 - 1e-6
    folds, calls = map(policy.actions.index, (FOLD, CALL))
    chances = policy.chances.copy()
    chances[calls] += chances[folds] * is_unbeaten
    chances[folds] *= ~is_unbeaten
    return Policy(policy.actions, chances)


def _after_the_flop(spot: Spot) -> Policy:
    if found := solved_street(spot):
        return found[0].policy(found[1])
    if len(spot.betting.still_in) > 2:
        return multiway.play(spot)
    return streets.solve(spot.betting, spot.board, spot.ranges, context=spot.context).policy([])


def _before_the_flop(spot: Spot) -> Policy:
    if not translation.is_charted_game(spot.betting):
        return regular.play(spot)
    if short_stacks.applies(spot) and len(spot.betting.turns) < 2 * len(spot.ranges):
        return short_stacks.play(spot)
    found = translation.matches(spot)
    sound = translation.policy(spot, found)
    if found and spot.seat == spot.context.seat:
        sound_ranges = READER.read(spot.betting, (), Context(spot.context.prizes))[0].ranges
        return leaning.lean(spot, sound, translation.costs(spot.betting, found), sound_ranges)
    return sound


def _likelihood(spot: Spot, policy: Callable[[], Policy], action: Action) -> Floats:
    """Sound play's chance of the action, blended with that of the player's habits."""
    if found := solved_street(spot, action):
        chances = found[0].policy(found[1]).likelihood(action)
    elif spot.board and spot.betting.limit is Limit.NO:
        chances = _by_habit(spot, model.prior().weights, action)
    else:
        chances = policy().likelihood(action)
    if lean := spot.context.lean(spot.seat, spot.betting.street):
        chances = (1 - lean) * chances + lean * _by_habit(spot, spot.context.habits(spot.seat), action)
    held = spot.ranges[spot.seat]
    return chances + SURPRISE * float(chances @ held / held.sum())


def _by_habit(spot: Spot, habits: Floats, action: Action) -> Floats:
    by_move = model.chances(habits, [Situation.of(spot.betting)], model.hand_terms(spot.board))
    chances: Floats = by_move[0, Move.of(action, spot.betting)]
    return chances


READER = Reader(_play, doubt=0.0005, likelihood=_likelihood)
