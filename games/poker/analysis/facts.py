"""What each seat did in a hand, in a form that lets many hands be added up at once."""

import hashlib
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from games.poker.analysis.all_ins import luck_of
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import Bet, Board, Call, Fold, HandEvent, Post, PotPaid, Raise, Wager
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import HANDS, number_of
from games.poker.histories.cards import CARDS
from games.poker.histories.history import HandHistory

NO_CELL = 169
"""In place of one of the 169 starting hands, where the cards are not known or the game is not Hold'em."""


class Position(IntEnum):
    """Where a player sits. The values are stored."""

    EARLY = 0
    MIDDLE = 1
    HIJACK = 2
    CUTOFF = 3
    BUTTON = 4
    SMALL_BLIND = 5
    BIG_BLIND = 6

    @property
    def slug(self) -> str:
        """Its name in a page's address."""
        return _POSITION_NAMES[self][0]

    @property
    def label(self) -> str:
        return _POSITION_NAMES[self][1]


_POSITION_NAMES = {
    Position.EARLY: ("early", "Early"),
    Position.MIDDLE: ("middle", "Middle"),
    Position.HIJACK: ("hijack", "Hijack"),
    Position.CUTOFF: ("cutoff", "Cutoff"),
    Position.BUTTON: ("button", "Button"),
    Position.SMALL_BLIND: ("small_blind", "Small blind"),
    Position.BIG_BLIND: ("big_blind", "Big blind"),
}


class Flag(IntEnum):
    """One bit of a seat's `flags`. The values are stored. An `IntFlag` would slow every import."""

    YOURS = 0x001
    RESULT_KNOWN = 0x002
    # Before the flop.
    HAD_A_DECISION = 0x004
    PUT_CHIPS_IN = 0x008
    RAISED = 0x010
    FACED_ONE_RAISE = 0x020
    THREE_BET = 0x040
    # After it.
    COULD_C_BET = 0x080
    C_BET = 0x100
    SAW_FLOP = 0x200
    SHOWDOWN = 0x400
    WON = 0x800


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


Facts = NDArray[np.void]
"""Many seats' facts: a structured array with the fields of `SeatFacts`. `codecs.facts` makes one."""


def has_flag(facts: Facts, flag: Flag) -> NDArray[np.bool_]:
    """For each row, whether it has the flag."""
    return (facts["flags"] & flag.value).astype(np.bool_)


@lru_cache(maxsize=1024)
def player_key(name: str) -> int:
    """A 64-bit hash that stands for a screen name. It is stored, so it must never change."""
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest())


def combos_of(hand: HandHistory) -> dict[int, int]:
    """By seat, which of Hold'em's 1,326 pairs of hole cards it is known to hold. Other games have none."""
    if hand.variant != HOLDEM:
        return {}
    return {seat: number_of(CARDS[card] for card in cards) for seat, cards in hand.cards.items()}


_BACK_FROM_THE_BUTTON = (Position.BUTTON, Position.CUTOFF, Position.HIJACK, Position.MIDDLE, Position.MIDDLE)


def positions(hand: HandHistory) -> list[Position]:
    """Each seat's position."""
    size = len(hand.names)
    posters = {event.kind: event.seat for event in hand.events if isinstance(event, Post)}
    big = posters.get(PostKind.BIG_BLIND, 1 if size > 2 else 0)
    if size == 2:
        return [Position.BIG_BLIND if seat == big else Position.BUTTON for seat in range(2)]

    found = [Position.EARLY] * size
    for seat, position in zip(reversed(range(size)), _BACK_FROM_THE_BUTTON, strict=False):
        found[seat] = position
    under_the_gun = big + 1
    if under_the_gun < size and found[under_the_gun] is Position.MIDDLE:
        found[under_the_gun] = Position.EARLY
    if PostKind.SMALL_BLIND in posters:
        found[posters[PostKind.SMALL_BLIND]] = Position.SMALL_BLIND
    elif big == 1:
        found[0] = Position.SMALL_BLIND
    found[big] = Position.BIG_BLIND
    return found


def own_position(hand: HandHistory) -> str:
    """The name of your position, or nothing if you have no seat."""
    return "" if hand.you is None else positions(hand)[hand.you].label


class _Tally:
    """What each seat does, as a hand's events go by."""

    def __init__(self, size: int) -> None:
        self.flags = [0] * size
        self.bets = [0] * size
        self.calls = [0] * size
        self.still_in = set(range(size))
        self.board_size = 0
        self.board_size_at_last_wager = 0
        self._raisers_before_flop: list[int] = []
        self._has_bet_after_flop = False
        self._is_bomb_pot = False

    def add(self, event: HandEvent) -> None:
        if isinstance(event, Wager):
            self.board_size_at_last_wager = self.board_size
            if self.board_size:
                self._after_flop(event)
            elif not self._is_bomb_pot:  # Some files have checks there, which are nobody's choice.
                self._before_flop(event)
            if isinstance(event, Fold):
                self.still_in.discard(event.seat)
        elif isinstance(event, Board) and event.run == 0:
            if not self.board_size:
                for seat in self.still_in:
                    self.flags[seat] |= Flag.SAW_FLOP
            self.board_size = len(event.cards)
        elif isinstance(event, PotPaid):
            for seat, _ in event.awards:
                self.flags[seat] |= Flag.WON
        elif isinstance(event, Post) and event.kind is PostKind.BOMB_POT:
            self._is_bomb_pot = True

    def _before_flop(self, wager: Wager) -> None:
        flags: int = Flag.HAD_A_DECISION
        faces_one_raise = len(self._raisers_before_flop) == 1
        if wager.amount:
            flags |= Flag.PUT_CHIPS_IN
        if faces_one_raise:
            flags |= Flag.FACED_ONE_RAISE
        if isinstance(wager, Bet | Raise):
            flags |= Flag.RAISED
            if faces_one_raise:
                flags |= Flag.THREE_BET
            self._raisers_before_flop.append(wager.seat)
        self.flags[wager.seat] |= flags

    def _after_flop(self, wager: Wager) -> None:
        seat, bets = wager.seat, isinstance(wager, Bet | Raise)
        if self.board_size == 3 and not self._has_bet_after_flop and self._raisers_before_flop[-1:] == [seat]:
            self.flags[seat] |= Flag.COULD_C_BET
            if bets:
                self.flags[seat] |= Flag.C_BET
        if bets:
            self._has_bet_after_flop = True
            self.bets[seat] += 1
        elif isinstance(wager, Call):
            self.calls[seat] += 1


def facts_of(hand: HandHistory) -> list[SeatFacts]:
    """The facts of each seat."""
    hand = hand.as_it_ended()
    tally = _Tally(len(hand.names))
    for event in hand.events:
        tally.add(event)
    showdown = sorted(tally.still_in) if len(tally.still_in) > 1 and tally.board_size == 5 else []
    for seat in showdown:
        tally.flags[seat] |= Flag.SHOWDOWN
    if hand.you is not None:
        tally.flags[hand.you] |= Flag.YOURS
    was_run_out = showdown and tally.board_size_at_last_wager < 5
    luck = luck_of(hand, showdown, tally.board_size_at_last_wager) if was_run_out else {}

    scale, combos = hand.in_hundredths(1), combos_of(hand)
    return [
        SeatFacts(
            player=player_key(hand.names[seat]),
            net=(net or 0) * scale,
            luck=luck.get(seat, 0) * scale,
            big_blind=hand.big_blind * scale,
            flags=tally.flags[seat] if net is None else tally.flags[seat] | Flag.RESULT_KNOWN,
            bets=tally.bets[seat],
            calls=tally.calls[seat],
            position=position,
            cell=HANDS[combos[seat]] if seat in combos else NO_CELL,
        )
        for seat, (net, position) in enumerate(zip(hand.nets, positions(hand), strict=True))
    ]
