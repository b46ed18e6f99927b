"""Playing for something other than points: to reach a target, or to win.

What is played for is a list of *prizes*: what it is worth to score 0 more points, 1 more, and so on.
The last stands for all higher scores. The plain twin is in `tests/yahtzee/plain.py`.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from games.kit.errors import InvalidInput
from games.yahtzee.engine.endings import endings_of, stage_of, upper_of
from games.yahtzee.engine.keeps import ONE_FEWER, ONE_MORE
from games.yahtzee.engine.kernels.lanes import Floats, Integers, turn_values
from games.yahtzee.engine.kernels.solving import SUBTOTALS
from games.yahtzee.engine.scoring import Position
from games.yahtzee.engine.variants import UPPER, UPPER_TARGET

MOST_OPEN = 5
OUT_OF_REACH = 1000
"""More points than `MOST_OPEN` boxes can score."""


def prizes_for(need: int) -> Floats:
    """1 for scoring at least `need`, and otherwise 0."""
    return np.append(np.zeros(min(max(need, 0), OUT_OF_REACH)), 1.0)


def ending_prizes(position: Position, prizes: Floats) -> Floats:
    """The prize to expect after each ending of this turn, when the rest of the game is played for it."""
    _require_few_open(position)
    start, most = stage_of(position), len(prizes) - 1
    # A card is one number: the points gained from here, times `SUBTOTALS`, plus its subtotal.
    size = (most + 1) * SUBTOTALS
    reached: dict[Position, np.ndarray] = defaultdict(lambda: np.zeros(size, bool))
    reached[start][upper_of(position)] = True

    # Forwards, to find every card that can be reached.
    stages, steps = [start], []
    for stage in stages:
        cards = np.flatnonzero(reached.pop(stage))
        following = _cards_after(stage, cards, most)
        steps.append((stage, cards, following))
        for later, endings in endings_of(stage).branches:
            if later.open:
                if later not in reached:
                    stages.append(later)
                reached[later][following[endings]] = True

    # Backwards, to find what each is worth. A full card is worth its prize.
    on_a_full_card = np.repeat(prizes, SUBTOTALS)
    values: dict[Position, Floats] = {}
    for stage, cards, following in reversed(steps):
        turn = endings_of(stage)
        worth = np.concatenate(
            [values.get(later, on_a_full_card)[following[endings]] for later, endings in turn.branches]
        )
        values[stage] = np.empty(size)
        values[stage][cards] = turn_values(worth, turn.of_roll, ONE_MORE, ONE_FEWER)
    return worth[:, 0]


def _cards_after(stage: Position, cards: Integers, most: int) -> Integers:
    """What each card becomes, by ending and by card. Those that face the same future are made one."""
    turn = endings_of(stage)
    gained, uppers = np.divmod(cards, SUBTOTALS)
    gains, uppers = turn.after(uppers)
    for later, endings in turn.branches:
        out_of_reach = uppers[endings] + _most_in_upper(later.open) < UPPER_TARGET
        uppers[endings][out_of_reach] = 0
    return np.minimum(gained + gains, most) * SUBTOTALS + uppers


def _most_in_upper(boxes: Sequence[str]) -> int:
    return sum(5 * face for face, box in enumerate(UPPER, 1) if box in boxes)


def _require_few_open(position: Position) -> None:
    if len(position.open) > MOST_OPEN:
        raise InvalidInput(
            f"The chance of reaching a score is known with up to {MOST_OPEN} boxes open, "
            f"and this card has {len(position.open)}.",
            code="too_large",
            field="need",
        )
