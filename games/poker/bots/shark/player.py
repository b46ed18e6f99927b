"""Putting it together. Its work is bounded by iterations, so a spot always gets the same answer."""

from functools import lru_cache

import numpy as np

from games.poker.bots import regular
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Reader, Spot, Start
from games.poker.bots.shark import streets
from games.poker.bots.shark.streets import Solved
from games.poker.bots.shark.translation import before_the_flop
from games.poker.engine.actions import Action
from games.poker.engine.betting import Betting
from games.poker.engine.play import Cards
from games.poker.equity.combos import Floats

LONGEST_LINE = 8
"""Each odd raise needs a new solve, so a longer war of raises gets the cheaper method."""
SURPRISE = 0.05
"""The share of a range that is kept for hands that the shark itself would not have played so."""


def shark(betting: Betting, board: Cards) -> Policy:
    return READER.read(betting, board)[1]


def solved_street(spot: Spot, *coming: Action) -> tuple[Solved, list[Action]] | None:
    """The solve that has this spot and these actions, and the street so far.

    None unless it began heads-up.
    """
    betting = spot.betting
    earlier = tuple(turn.action for turn in betting.turns if turn.street < betting.street)
    line = [turn.action for turn in betting.turns[len(earlier) :]]
    if not spot.board or len(betting.still_in) + sum(action.kind == "fold" for action in line) > 2:
        return None
    if len(line) + len(coming) > LONGEST_LINE:
        return None
    start = betting.starting_stacks, betting.posts, betting.big_blind
    odd = streets.odd_part(Betting(*start).after(*earlier), [*line, *coming])
    return _solve(start, earlier, spot.board, spot.opening.tobytes(), odd), line


@lru_cache(maxsize=16)
def _solve(
    start: Start, earlier: tuple[Action, ...], board: Cards, ranges: bytes, odd: tuple[Action, ...]
) -> Solved:
    return streets.solve(
        Betting(*start).after(*earlier), board, np.frombuffer(ranges).reshape(len(start[0]), -1), odd
    )


def _play(spot: Spot) -> Policy:
    if not spot.board:
        return before_the_flop(spot)
    found = solved_street(spot)
    return found[0].policy(found[1]) if found else regular.play(spot)


def _likelihood(spot: Spot, policy: Policy, action: Action) -> Floats:
    found = solved_street(spot, action)
    chances, held = (
        (found[0].policy(found[1]) if found else policy).likelihood(action),
        spot.ranges[spot.seat],
    )
    return chances + SURPRISE * float(chances @ held / held.sum())


READER = Reader(_play, doubt=0.0005, likelihood=_likelihood)
