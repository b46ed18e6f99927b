"""The end of a game among several: who is likely to win, and how to play for it.

A player's rivals are taken to play for points. A win that two share counts as half a win.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from games.yahtzee.engine import coach, perfect, targets
from games.yahtzee.engine.coach import Option
from games.yahtzee.engine.game import Game
from games.yahtzee.engine.kernels.lanes import Floats
from games.yahtzee.engine.scoring import Position

Standing = tuple[int, Position]
"""A card's total, and its position."""


def is_near_the_end(game: Game) -> bool:
    """Whether the game has rivals, and so few boxes open that their chances can be worked out."""
    standings = _standings(game).values()
    most_open = max((len(position.open) for _, position in standings), default=0)
    return len(standings) > 1 and 0 < most_open <= targets.MOST_OPEN


def advise_player(game: Game) -> list[Option]:
    """The choices for the dice in hand: by the chance of winning near the end, and by points before."""
    chances = _ending_chances(*_against_rivals(game, game.seat)) if is_near_the_end(game) else None
    return coach.ranked(game.dice, game.rolls_left, game.position, chances)


def chances_of_winning(game: Game) -> dict[int, float]:
    """By seat, from the cards alone, if all play for points. The last to finish plays to win."""
    standings = _standings(game)
    unfinished = [seat for seat, (_, position) in standings.items() if position.open]
    if len(unfinished) > 1:
        return {seat: chance_playing_for_points(game, seat) for seat in standings}
    (last,) = unfinished
    chance = chance_playing_to_win(game, last)
    totals = {seat: total for seat, (total, _) in standings.items() if seat != last}
    leaders = [seat for seat, total in totals.items() if total == max(totals.values())]
    return (
        dict.fromkeys(standings, 0.0) | dict.fromkeys(leaders, (1 - chance) / len(leaders)) | {last: chance}
    )


def chance_playing_for_points(game: Game, seat: int) -> float:
    (total, position), rivals = _against_rivals(game, seat)
    to_come, prizes = _points_to_come(position), _prizes(total, rivals)
    return float(to_come @ prizes.take(np.arange(len(to_come)), mode="clip"))


def chance_playing_to_win(game: Game, seat: int) -> float:
    """Before the seat's next roll."""
    own, rivals = _against_rivals(game, seat)
    return coach.turn_value(own[1], _ending_chances(own, rivals))


def _standings(game: Game) -> Mapping[int, Standing]:
    return {seat: (card.total, card.position) for seat, card in enumerate(game.cards) if seat in game.playing}


def _against_rivals(game: Game, seat: int) -> tuple[Standing, tuple[Standing, ...]]:
    standings = _standings(game)
    return standings[seat], tuple(each for other, each in standings.items() if other != seat)


@lru_cache(maxsize=1024)
def _ending_chances(own: Standing, rivals: tuple[Standing, ...]) -> Floats:
    total, position = own
    return targets.ending_prizes(position, _prizes(total, rivals))


@lru_cache(maxsize=1024)
def _points_to_come(position: Position) -> Floats:
    return perfect.distribution(position)


def _prizes(total: int, rivals: Sequence[Standing]) -> Floats:
    """The share of the win for each number of points that is added to `total`."""
    finals = [np.append(np.zeros(points), _points_to_come(position)) for points, position in rivals]
    size = max(total, *map(len, finals)) + 1
    # `level[n, score]` is the chance that n rivals end on that score, and the rest below it.
    level = np.zeros((len(rivals) + 1, size))
    level[0] = 1
    for final in finals:
        same = np.append(final, np.zeros(size - len(final)))
        below = np.append(0, same.cumsum()[:-1])
        level = level * below + np.roll(level, 1, axis=0) * same
    shares: Floats = 1 / np.arange(1, len(rivals) + 2) @ level
    return shares[total:]
