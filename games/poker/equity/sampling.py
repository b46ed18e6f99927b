"""Estimating equity from random deals."""

import numpy as np

from games.kit.chance import seeded_source
from games.poker.equity.combos import CARD_MASKS, CARDS, HANDS, MASKS, Floats, without
from games.poker.equity.kernels import sampling as kernels
from games.poker.equity.omaha import methods as omaha
from games.poker.equity.omaha.question import OmahaQuestion
from games.poker.equity.question import Question
from games.poker.equity.tally import Tally
from games.poker.equity.variants import AnyQuestion

MOST_DRAWS = 100_000_000


def sample(
    question: AnyQuestion, seed: int, batch: int, deals: int, tally: Tally, draws: int = MOST_DRAWS
) -> None:
    """Add up to `deals` deals, or fewer if the ranges clash so often that the draws run out."""
    key = np.uint64(int.from_bytes(seeded_source(seed, f"equity/{batch}")(8), "little"))
    if isinstance(question, OmahaQuestion):
        omaha.sample(question, key, deals, tally)
    else:
        kernels.sample(_slots(question), key, question.board_mask, deals, draws, tally)


def _slots(question: Question) -> kernels.Slots:
    any_two = without(np.ones(len(MASKS)), question.seen)
    is_uniform = [np.array_equal(row, any_two * row.max()) for row in question.weights]
    # The narrowest ranges clash most, so they go first and waste the fewest draws.
    seats = sorted(
        range(len(is_uniform)), key=lambda seat: (is_uniform[seat], np.count_nonzero(question.weights[seat]))
    )
    one_card = np.zeros(len(CARD_MASKS))
    one_card[question.unseen] = 1

    slots: list[tuple[Floats, np.ndarray, np.ndarray]] = [
        (question.weights[seat], MASKS, HANDS) for seat in seats
    ]
    if question.board:
        slots += [(one_card, CARD_MASKS, np.arange(len(CARD_MASKS)))] * question.to_come
    else:
        slots += [(any_two, MASKS, CARDS[:, 0])] * 2 + [(one_card, CARD_MASKS, np.arange(len(CARD_MASKS)))]

    shape = len(slots), 2 * len(MASKS)
    table = kernels.Slots(
        sizes=np.array([np.count_nonzero(weights) for weights, _, _ in slots], np.int64),
        cuts=np.zeros(shape, np.uint32),
        masks=np.zeros(shape, np.uint64),
        labels=np.zeros(shape, np.uint8),
        seats=np.array(seats, np.int64),
        bound=is_uniform.count(False),
    )
    for slot, (weights, masks, labels) in enumerate(slots):
        members = np.flatnonzero(weights)
        options = np.empty(2 * len(members), np.int64)
        kernels.alias_table(weights[members], table.cuts[slot], options)
        table.masks[slot, : len(options)] = masks[members[options]]
        table.labels[slot, : len(options)] = labels[members[options]]
    return table
