"""What each seat did in a hand, packed so that many hands can be added up at once."""

import hashlib
import struct
from collections.abc import Sequence
from functools import lru_cache
from typing import Final

import numpy as np

from games.poker.engine.actions import BIG_BLIND, SMALL_BLIND
from games.poker.engine.scene import UNKNOWN, WAGERS
from games.poker.equity.calculator import of_hands
from games.poker.equity.combos import HANDS, number_of
from games.poker.histories.cards import CARDS
from games.poker.histories.hand import Cards, Hand
from games.poker.histories.verdict import pots_after

POSITIONS = {
    "early": "Early",
    "middle": "Middle",
    "hijack": "Hijack",
    "cutoff": "Cutoff",
    "button": "Button",
    "small_blind": "Small blind",
    "big_blind": "Big blind",
}
EARLY, MIDDLE, HIJACK, CUTOFF, BUTTON, SMALL, BIG = range(len(POSITIONS))
NO_CELL = 169

# These are stored, so new ones go at the end.
(
    YOURS, TOLD, DECIDED, ENTERED, RAISED, FACED_A_RAISE, RERAISED,
    COULD_CONTINUE, CONTINUED, SAW_FLOP, SHOWDOWN, WON,
) = (1 << bit for bit in range(12))  # fmt: skip
FACTS: Final = np.dtype(
    [
        ("player", "<u8"),
        ("net", "<i8"),
        ("luck", "<f4"),
        ("big_blind", "<f4"),
        ("flags", "<u2"),
        ("bets", "u1"),
        ("calls", "u1"),
        ("position", "u1"),
        ("cell", "u1"),
    ]
)
"""Money is in hundredths. Luck is the result less what an all-in was worth."""
_PACK = struct.Struct("<QqffHBBBB").pack


@lru_cache(maxsize=1024)
def player_key(name: str) -> int:
    return int.from_bytes(hashlib.blake2b(name.encode(), digest_size=8).digest())


def combo_of(cards: Cards) -> int:
    return number_of(CARDS[card] for card in cards)


def positions(hand: Hand) -> list[int]:
    size = len(hand.names)
    posts = {data["what"]: data["seat"] for kind, data in hand.events if kind == "post"}
    big = posts.get(BIG_BLIND, int(size > 2))
    if size == 2:
        return [BIG if seat == big else BUTTON for seat in range(2)]
    late = [BUTTON, CUTOFF, HIJACK, MIDDLE, MIDDLE] + [EARLY] * size
    found = [EARLY if seat == big + 1 and size - seat > 3 else late[size - 1 - seat] for seat in range(size)]
    found[posts.get(SMALL_BLIND, 0 if big == 1 else big)], found[big] = SMALL, BIG
    return found


def facts_of(hand: Hand) -> bytes:
    size, scale, cards = len(hand.names), 10 ** (2 - hand.decimals), hand.cards
    flags, bets, calls, still_in = [0] * size, [0] * size, [0] * size, set(range(size))
    raisers, dealt, dealt_at_last_bet, opened = list[int](), 0, 0, False
    for kind, data in hand.events:
        if kind in WAGERS:
            seat, dealt_at_last_bet, bold = data["seat"], dealt, kind in ("bet", "raise")
            if not dealt:
                flags[seat] |= DECIDED | ENTERED * (data["amount"] > 0) | RAISED * bold
                flags[seat] |= (FACED_A_RAISE | RERAISED * bold) * (len(raisers) == 1)
                raisers += [seat] * bold
            else:
                if dealt == 3 and not opened and raisers[-1:] == [seat]:
                    flags[seat] |= COULD_CONTINUE | CONTINUED * bold
                opened, bets[seat], calls[seat] = (
                    opened or bold,
                    bets[seat] + bold,
                    calls[seat] + (kind == "call"),
                )
            if kind == "fold":
                still_in.discard(seat)
        elif kind == "board" and not data["run"]:
            for seat in () if dealt else still_in:
                flags[seat] |= SAW_FLOP
            dealt = len(data["cards"])
        elif kind == "pot":
            for seat, _ in data["awards"]:
                flags[seat] |= WON

    showdown = still_in if len(still_in) > 1 and dealt == 5 else set()
    luck = _luck(hand, sorted(showdown), dealt_at_last_bet) if showdown and dealt_at_last_bet < 5 else {}
    return b"".join(
        _PACK(
            player_key(hand.names[seat]),
            (net or 0) * scale,
            luck.get(seat, 0) * scale,
            hand.big_blind * scale,
            flags[seat]
            | YOURS * (seat == hand.you)
            | TOLD * (net is not None)
            | SHOWDOWN * (seat in showdown),
            min(bets[seat], 255),
            min(calls[seat], 255),
            position,
            HANDS[combo_of(cards[seat])] if seat in cards else NO_CELL,
        )
        for seat, (net, position) in enumerate(zip(hand.nets, positions(hand), strict=True))
    )


def equities(hands: Sequence[Cards], board: Cards) -> list[float]:
    return of_hands([[CARDS[card] for card in cards] for cards in hands], [CARDS[card] for card in board])


def _luck(hand: Hand, seats: Sequence[int], dealt: int) -> dict[int, float]:
    """From when the betting ended. Every pot bears its share of the rake, and a cash-out is a result too."""
    cards, board = hand.cards, hand.boards[0][:dealt]
    if any(seat not in cards for seat in seats) or None in hand.nets or UNKNOWN in board:
        return {}
    if len(hand.boards) > 1 and hand.boards[1][:dealt] != board:  # Two boards from the start.
        return {}
    luck, rake = dict.fromkeys(seats, 0.0), 0
    for kind, data in hand.events:
        if kind == "rake" and data["what"] != "cashed_out":
            rake += data["amount"]
        elif kind == "aside" and data["what"] == "cash_out" and data["seat"] in luck:
            luck[data["seat"]] += data["amount"]
        for seat, amount in data["awards"] if kind == "pot" else ():
            luck[seat] += amount
    pots = pots_after(len(hand.names), hand.events)
    kept = 1 - rake / max(sum(pot.amount for pot in pots), 1)
    for pot in pots:
        shares = equities([cards[seat] for seat in pot.eligible], board) if len(pot.eligible) > 1 else [1]
        for seat, share in zip(pot.eligible, shares, strict=True):
            luck[seat] -= share * pot.amount * kept
    return luck
