"""Who should have won a recorded hand's pots, by our own judge."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np

from games.poker.engine.actions import ANTE
from games.poker.engine.masks import evaluate_many, mask_of
from games.poker.engine.pots import Pot, build_pots
from games.poker.engine.scene import DEAD_POSTS, UNKNOWN, WAGERS
from games.poker.engine.telling import Happening
from games.poker.histories.cards import CARDS
from games.poker.histories.hand import Cards


def pots_after(players: int, events: Iterable[Happening]) -> list[Pot]:
    put_in, still_in, dead = [0] * players, set(range(players)), 0
    for kind, data in events:
        if kind == "fold":
            still_in.discard(data["seat"])
        elif kind == "drop" or (kind == "post" and data["what"] in DEAD_POSTS and data["what"] != ANTE):
            dead += data["amount"]
        elif kind in WAGERS or kind in ("post", "return"):
            put_in[data["seat"]] += -data["amount"] if kind == "return" else data["amount"]
    return pots_of(put_in, still_in, dead)


def pots_of(put_in: Sequence[int], still_in: Collection[int], dead: int) -> list[Pot]:
    """Uncalled bets have gone back already. What folded players left above the rest stays in the last pot."""
    pots, spare = build_pots(put_in, still_in, dead)
    pots = pots or [Pot(0, tuple(sorted(still_in)), 0)]
    return [*pots[:-1], pots[-1]._replace(amount=pots[-1].amount + sum(spare.values()))]


def claimants(pot: Pot, mucked: Sequence[int]) -> list[int]:
    """If all muck, the last to do so had won already."""
    return [seat for seat in pot.eligible if seat not in mucked] or [max(pot.eligible, key=mucked.index)]


def best_of(seats: Sequence[int], cards: Mapping[int, Cards], board: Cards) -> list[int] | None:
    """None if a card that matters is unknown."""
    if len(seats) == 1:
        return list(seats)
    if len(board) < 5 or UNKNOWN in board or any(len(cards.get(seat, ())) < 2 for seat in seats):
        return None
    masks = [mask_of(CARDS[card] for card in (*cards[seat], *board)) for seat in seats]
    strengths = evaluate_many(np.array(masks, np.uint64)).tolist()
    return [seat for seat, strength in zip(seats, strengths, strict=True) if strength == max(strengths)]
