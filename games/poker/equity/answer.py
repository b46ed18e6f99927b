"""The details of an answer: equity by hand and by next card, who is ahead, and the outs."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from games.kit.cards import DECK, Card
from games.poker.equity import exact
from games.poker.equity.calculator import calculate
from games.poker.equity.combos import Floats
from games.poker.equity.question import Question
from games.poker.equity.ranges import Range
from games.poker.equity.summary import Equity, PlayerEquity, summarise
from games.poker.equity.tally import SHARES, Tally
from games.poker.equity.variants import AnyQuestion

__all__ = ["Equity", "PlayerEquity", "equities", "next_cards", "outs", "summarise"]

CLOSE = 4
"""Sampled shares within this many standard errors of each other are a shared lead."""


def equities(weights: Floats) -> Floats:
    """The equity in each row of outcomes, or NaN for a row that never came up."""
    totals = weights.sum(axis=-1)
    seen = totals > 1e-13 * totals.max()  # Card removal by subtraction leaves dust.
    result: Floats = np.clip(weights @ SHARES / np.where(seen, totals, np.nan), 0, 1)
    return result


def equity_by_combo(weights: Floats, board: Sequence[Card], player: int) -> tuple[Floats, Floats]:
    """One of two ranges' equity with each combo, and after each card of the deck. NaN where it cannot be."""
    tally = exact.by_combo(Question([Range(each) for each in weights], board), player)
    return equities(tally.hands[player]), equities(tally.cards[player, : len(DECK)])


def next_cards(question: AnyQuestion, tally: Tally) -> dict[Card, list[float]]:
    """On the flop and the turn, each player's equity after every card that can come next."""
    if len(question.board) not in (3, 4):
        return {}
    after = equities(tally.cards[:, : len(DECK)]).T
    return {card: row.tolist() for card, row in zip(DECK, after, strict=True) if not np.isnan(row).any()}


def outs(question: AnyQuestion, answer: Equity) -> list[list[Card] | None]:
    """The cards that give each player the lead or a share of it, or None for one who has that now.

    The leader would take most of the pot if no more cards came. Between fixed hands, that is the best hand.
    With no card to come, or no board, nobody has outs to count.
    """
    seats = range(len(question.ranges))
    if len(question.board) not in (3, 4):
        return [None for _ in seats]
    now = calculate(replace(question, last_card=len(question.board)), answer.seed)
    then = calculate(replace(question, last_card=len(question.board) + 1), answer.seed, details=True)
    leaders = _leaders([player.equity for player in now.players], now.samples)
    after = {
        card: _leaders(shares, then.samples / len(question.unseen))
        for card, shares in next_cards(question, then.tally).items()
    }
    return [None if seat in leaders else [card for card in after if seat in after[card]] for seat in seats]


def _leaders(shares: Sequence[float], samples: float) -> set[int]:
    # The difference of two shares varies by at most their sum.
    margin = CLOSE * np.sqrt(2 * max(shares) / samples) if samples else 1e-9
    return {seat for seat, share in enumerate(shares) if share >= max(shares) - margin}
