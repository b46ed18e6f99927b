"""Chips as a share of a tournament's prizes, by Malmuth and Harville's model."""

from collections.abc import Sequence

import numpy as np

from games.kit.jit import kernel
from games.poker.equity.combos import Floats

Prizes = tuple[float, ...]
"""First place first. With none, chips are played for."""


def at_stake(prizes: Sequence[float], players: int) -> Prizes:
    """The prizes, less what all are sure of. There are none if only winning counts: chips then say it all."""
    paid = [*prizes, *[0] * players][:players]
    above_the_least = [prize - min(paid) for prize in paid]
    if not any(above_the_least[1:]):
        return ()
    return tuple(prize / sum(above_the_least) for prize in above_the_least)


def in_chips(stacks: Floats, prizes: Prizes) -> Floats:
    """For each row of stacks, each player's expected prize, where the whole pool is worth all the chips."""
    equities: Floats = _equities(stacks, np.array(prizes)) * stacks.sum(axis=1, keepdims=True)
    return equities


def of_a_duel(stacks: Floats, seats: Sequence[int], amounts: Floats, prizes: Prizes, unit: float) -> Floats:
    """What two seats make of winning each amount from the other, and of losing it: by way, seat and amount.

    Winning half of `unit` is worth 1 more than losing as much.
    """
    sizes, places = np.unique([0, unit / 2, *amounts], return_inverse=True)
    moved = np.zeros(len(stacks))
    moved[seats] = 1, -1
    rows = np.maximum(stacks + np.outer([*sizes, *-sizes], moved), 0)
    first_wins, second_wins = in_chips(rows, prizes)[:, seats].reshape(2, -1, 2)[:, places]
    worth = np.array([[first_wins[:, 0], second_wins[:, 1]], [second_wins[:, 0], first_wins[:, 1]]])
    worth = worth - worth[..., :1]
    # A seat that is all but sure of its prize gains next to nothing from the pot.
    scale = np.maximum(worth[0, :, 1] - worth[1, :, 1], 1e-3 * unit)
    result: Floats = worth[..., 2:] / scale[:, None]
    return result


@kernel
def _equities(stacks: Floats, prizes: Floats) -> Floats:
    """It goes through every set of players who could have taken the first places, so it is for one table.

    `engine.tournament.icm` is its twin.
    """
    players = stacks.shape[1]
    equities, chances = np.zeros(stacks.shape), np.empty(1 << players)
    for row in range(len(stacks)):
        chances[:] = 0
        chances[0] = 1
        for placed in range(len(chances) - 1):
            if not chances[placed]:
                continue
            place, chips = 0, 0.0
            for player in range(players):
                place += placed >> player & 1
                chips += 0 if placed >> player & 1 else stacks[row, player]
            for player in range(players):
                if not placed >> player & 1:
                    chance = chances[placed] * (
                        stacks[row, player] / chips if chips else 1 / (players - place)
                    )
                    equities[row, player] += chance * prizes[place]
                    chances[placed | 1 << player] += chance
    return equities
