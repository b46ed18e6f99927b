"""The shark: charts before the flop, and a solve of each later street.

Its work is bounded by iterations, so a spot always gets the same answer.
"""

from functools import lru_cache

import numpy as np

from games.poker.bots import regular
from games.poker.bots.policy import Policy
from games.poker.bots.reading import Reader, Spot, Start
from games.poker.bots.shark import streets
from games.poker.bots.shark.streets import Solved
from games.poker.bots.shark.translation import before_the_flop, is_charted_game
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import Cards
from games.poker.equity.combos import Floats

LONGEST_LINE = 8
"""Each odd raise needs a new solve, so a longer war of raises gets the cheaper method."""
SURPRISE = 0.05
"""The share of a range that is kept for hands that the shark itself would not have played so."""


def shark(betting: Betting, board: Cards) -> Policy:
    return READER.read(betting, board)[1]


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
    return _solve(start, earlier, spot.board, spot.opening.tobytes(), odd), line


@lru_cache(maxsize=16)
def _solve(
    start: Start, earlier: tuple[Action, ...], board: Cards, ranges: bytes, odd: tuple[Action, ...]
) -> Solved:
    return streets.solve(
        root=start.betting().after(*earlier),
        board=board,
        ranges=np.frombuffer(ranges).reshape(len(start.stacks), -1),
        odd=odd,
    )


def _play(spot: Spot) -> Policy:
    if not spot.board:
        return before_the_flop(spot) if is_charted_game(spot.betting) else regular.play(spot)
    found = solved_street(spot)
    return found[0].policy(found[1]) if found else regular.play(spot)


def _likelihood(spot: Spot, policy: Policy, action: Action) -> Floats:
    found = solved_street(spot, action)
    chances = (found[0].policy(found[1]) if found else policy).likelihood(action)
    held = spot.ranges[spot.seat]
    return chances + SURPRISE * float(chances @ held / held.sum())


READER = Reader(_play, doubt=0.0005, likelihood=_likelihood)
