"""A structure and payouts for a host to start from."""

import math
from decimal import Decimal

from games.kit.errors import InvalidInput, require_between
from games.kit.money import share_out
from games.poker.engine.table.config import LARGEST_BUY_IN, Blinds
from games.poker.engine.tournament.config import MOST_PLAYERS, Level

STARTING_BIG_BLINDS = 100
"""In a starting stack, at least."""
ENDING_BIG_BLINDS = 20
"""A tournament is about over when all its chips come to so many."""
RISE = 1.4
"""From one level to the next, roughly."""
SPARE_LEVELS = 3
"""For a finish that takes longer than it should."""
FIRST_ANTE_LEVEL = 4
LEVEL_MINUTES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 45, 60)
BREAK_MINUTES, MINUTES_BETWEEN_BREAKS = 10, 75
FEWEST_MINUTES, MOST_MINUTES = 15, 12 * 60
_CHIPS = (1, 5, 10, 25, 50, 100, 250, *(first * 10**zeros for zeros in range(2, 8) for first in (5, 10)))
_ROUND = (100, 125, 150, 200, 250, 300, 400, 500, 600, 800)


def suggest_levels(*, players: int, chips: int, minutes: int) -> tuple[Level, ...]:
    """Blinds that rise evenly, in round amounts, to end the tournament in about the time, with its breaks."""
    require_between(players, 2, MOST_PLAYERS, field="players", what="The number of players")
    require_between(chips, 1, LARGEST_BUY_IN, field="chips", what="The starting stack")
    if not FEWEST_MINUTES <= minutes <= MOST_MINUTES:
        raise InvalidInput(
            "A structure can be suggested for a quarter of an hour to 12 hours.", field="hours"
        )
    first = max(chip for chip in _CHIPS if chip == 1 or 2 * chip * STARTING_BIG_BLINDS <= chips)
    growth = max(players * chips / ENDING_BIG_BLINDS / (2 * first), 2)

    breaks = max(round(minutes / (MINUTES_BETWEEN_BREAKS + BREAK_MINUTES)) - 1, 0)
    playing = minutes - breaks * BREAK_MINUTES
    length = min(LEVEL_MINUTES, key=lambda each: abs(playing / each - 1 - math.log(growth, RISE)))
    count = max(round(playing / length), 2)
    before_breaks = {round(count * (each + 1) / (breaks + 1)) for each in range(breaks)}

    levels, small, amounts = [], 0, _round_amounts(first)
    for number in range(1, count + SPARE_LEVELS + 1):
        aim = first * growth ** ((number - 1) / (count - 1))
        small = min((each for each in amounts if each > small), key=lambda each: abs(math.log(each / aim)))
        ante = 2 * small if number >= FIRST_ANTE_LEVEL else 0
        levels.append(Level(60 * length, Blinds(small, 2 * small, ante=0, big_blind_ante=ante)))
        if number in before_breaks:
            levels.append(Level(60 * BREAK_MINUTES))
    return tuple(levels)


def _round_amounts(chip: int) -> set[int]:
    """Small blinds that this chip can pay."""
    amounts = {each * 10**zeros // 100 for zeros in range(13) for each in _ROUND}
    return {each for each in amounts if each % chip == 0} | {chip, 2 * chip, 3 * chip}


def suggest_payouts(players: int) -> tuple[Decimal, ...]:
    """In per cent. A large field pays about one player in seven, and place n gets an nth of first prize."""
    if players <= 4:
        return (Decimal(100),)
    if players <= 7:
        return Decimal(65), Decimal(35)
    if players <= 15:
        return Decimal(50), Decimal(30), Decimal(20)
    places = max(round(players * 0.15), 4)
    steps = 1 if places <= 10 else 10
    shares = share_out(100 * steps, [1 / place for place in range(1, places + 1)])
    return tuple(Decimal(share) / steps for share in shares)
