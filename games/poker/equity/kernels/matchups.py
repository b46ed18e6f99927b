import numpy as np
from numpy.typing import NDArray

from games.kit.jit import kernel
from games.poker.equity.kernels.shared import Bytes, Floats, Masks
from games.poker.equity.tally import Tally


@kernel
def weigh_matchups(
    wins: NDArray[np.int32], boards: int, weights: Floats, masks: Masks, hands: Bytes, tally: Tally
) -> None:
    """Reading along rows only: what one player wins in a row, the other loses in its columns."""
    for seat in range(2):
        rivals = np.flatnonzero(weights[1 - seat]).astype(np.uint32)
        theirs = weights[1 - seat][rivals]
        their_masks = masks[rivals]
        lost = np.zeros(len(rivals))
        for combo in np.flatnonzero(weights[seat]):
            row = wins[combo]
            weight = weights[seat, combo]
            won = 0.0
            met = 0.0
            for n in range(len(rivals)):
                both = weight * theirs[n]
                won += both * row[rivals[n]]
                lost[n] += both * row[rivals[n]]
                met += both * (their_masks[n] & masks[combo] == 0)
            tally.hands[seat, hands[combo], 1] += won
            tally.hands[seat, hands[combo], 2] += met * boards - won
        for n in range(len(rivals)):
            tally.hands[1 - seat, hands[rivals[n]], 0] += lost[n]
            tally.hands[1 - seat, hands[rivals[n]], 2] -= lost[n]
