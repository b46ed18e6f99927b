"""What each seat did in a hand, in a form that lets many hands be added up at once."""

import hashlib
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.analysis.all_ins import luck_of
from games.poker.analysis.features import features_of
from games.poker.analysis.flags import Flag
from games.poker.analysis.positions import Position, positions
from games.poker.analysis.tally import Tally
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import HANDS, number_of
from games.poker.histories.cards import CARDS
from games.poker.histories.history import HandHistory

NO_CELL = 169
"""In place of one of the 169 starting hands, where the cards are not known or the game is not Hold'em."""


class SeatFacts(NamedTuple):
    """What one seat did in one hand. Money is in hundredths."""

    player: int
    """The `player_key` of their name."""
    net: int
    luck: float
    """The result, less what an all-in was worth."""
    big_blind: int
    flags: int
    bets: int
    """Bets and raises after the flop."""
    calls: int
    """After the flop."""
    position: Position
    cell: int
    """Which of the 169 starting hands they held, or `NO_CELL`."""
    rake: float
    """What the house took from their winnings."""
    depth: float
    """Their stack or, if it is smaller, the largest other. It is in big blinds, and 0 if not known."""


class HandFacts(NamedTuple):
    seats: list[SeatFacts]
    features: int
    """Bits of `Feature`."""


Facts = NDArray[np.void]
"""Many seats' facts: a structured array with the fields of `SeatFacts`. `codecs.facts` makes one."""


def has_flags(facts: Facts, flags: int) -> NDArray[np.bool_]:
    """For each row, whether it has all these flags."""
    found: NDArray[np.bool_] = facts["flags"] & int(flags) == int(flags)
    return found


@lru_cache(maxsize=4096)
def player_key(name: str) -> int:
    """A 64-bit hash that stands for a screen name. It is stored, so it must never change."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest())


def combos_of(hand: HandHistory) -> dict[int, int]:
    """By seat, which of Hold'em's 1,326 pairs of hole cards it is known to hold. Other games have none."""
    if hand.variant != HOLDEM:
        return {}
    return {seat: number_of(CARDS[card] for card in cards) for seat, cards in hand.cards.items()}


def facts_of(hand: HandHistory) -> HandFacts:
    hand = hand.as_it_ended()
    seated = positions(hand)
    tally = Tally(seated, hand.stacks)
    for event in hand.events:
        tally.add(event)
    showdown = sorted(tally.still_in) if len(tally.still_in) > 1 and len(tally.board) == 5 else []
    for seat, won in enumerate(tally.won):
        tally.flags[seat] |= Flag.SHOWDOWN if seat in showdown else Flag.NO_SHOWDOWN
        if won and tally.rake:
            tally.flags[seat] |= Flag.PAID_RAKE
    for seat in _in_an_all_in(tally):
        tally.flags[seat] |= Flag.ALL_IN
    if hand.you is not None:
        tally.flags[hand.you] |= Flag.YOURS
    was_run_out = showdown and tally.board_size_at_last_wager < 5
    luck = luck_of(hand, showdown, tally.board_size_at_last_wager) if was_run_out else {}

    scale, combos, depths = hand.in_hundredths(1), combos_of(hand), _depths(hand)
    rake_a_chip = scale * tally.rake / max(sum(tally.won), 1)
    seats = [
        SeatFacts(
            player=player_key(hand.names[seat]),
            net=(net or 0) * scale,
            luck=luck.get(seat, 0) * scale,
            big_blind=hand.big_blind * scale,
            flags=tally.flags[seat] if net is None else tally.flags[seat] | Flag.RESULT_KNOWN,
            bets=tally.bets[seat],
            calls=tally.calls[seat],
            position=seated[seat],
            cell=HANDS[combos[seat]] if seat in combos else NO_CELL,
            rake=rake_a_chip * tally.won[seat],
            depth=depths[seat],
        )
        for seat, net in enumerate(hand.nets)
    ]
    return HandFacts(seats, features_of(tally))


def _in_an_all_in(tally: Tally) -> set[int]:
    return (
        tally.still_in if any(tally.put_in[seat] == tally.stacks[seat] for seat in tally.still_in) else set()
    )


def _depths(hand: HandHistory) -> list[float]:
    stacks = [stack for stack in hand.stacks if stack is not None]
    if len(stacks) < len(hand.stacks):
        return [0] * len(hand.stacks)
    second_largest = sorted(stacks)[-2]
    return [min(stack, second_largest) / hand.big_blind for stack in stacks]
