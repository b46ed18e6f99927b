"""Who should have won a recorded hand's pots, by our own judge."""

from collections.abc import Mapping, Sequence

from games.poker.engine.betting.chips import Chips
from games.poker.engine.betting.pots import Pot
from games.poker.engine.hand.events import UNKNOWN, CardNames
from games.poker.engine.variants import Variant
from games.poker.histories.cards import CARDS


def pots_of(chips: Chips) -> list[Pot]:
    """The pots, once uncalled bets have gone back. What folded players left above the rest is in the last."""
    pots, spare = chips.pots()
    pots = pots or [Pot(0, tuple(sorted(chips.still_in)), 0)]
    return [*pots[:-1], pots[-1]._replace(amount=pots[-1].amount + sum(spare.values()))]


def claimants(pot: Pot, mucked: Sequence[int]) -> list[int]:
    """The pot's players who have not mucked. If all have, the last to do so had won already."""
    return [seat for seat in pot.eligible if seat not in mucked] or [max(pot.eligible, key=mucked.index)]


def best_of(
    seats: Sequence[int], cards: Mapping[int, CardNames], board: CardNames, variant: Variant
) -> list[int] | None:
    """The seats with the best hand, or None if a card that matters is unknown."""
    if len(seats) == 1:
        return list(seats)
    if len(board) < 5 or UNKNOWN in board:
        return None
    if any(len(cards.get(seat, ())) < variant.hole_cards for seat in seats):
        return None
    hands = [[CARDS[card] for card in cards[seat]] for seat in seats]
    strengths = variant.strengths(hands, [CARDS[card] for card in board])
    return [seat for seat, strength in zip(seats, strengths, strict=True) if strength == max(strengths)]
