"""A tally, as the figures that people ask for."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from games.kit.cards import DECK, Card
from games.poker.engine.masks import evaluate_many, mask_of
from games.poker.equity.combos import MASKS, Floats
from games.poker.equity.question import Question
from games.poker.equity.tally import SHARES, Tally


@dataclass(frozen=True)
class PlayerEquity:
    equity: float
    """The expected share of the pot, from 0 to 1."""
    win: float
    tie: float
    combos: int
    """A plain count, before card removal."""
    std_error: float


@dataclass(frozen=True)
class Equity:
    players: Sequence[PlayerEquity]
    seed: int
    samples: int
    """The deals drawn, or 0 if the answer is exact."""
    tally: Tally = field(repr=False, compare=False)

    @property
    def exact(self) -> bool:
        return not self.samples


def summarise(question: Question, tally: Tally, seed: int, *, sampled: bool) -> Equity:
    outcomes = np.maximum(tally.hands.sum(axis=1), 0)
    chances = outcomes / outcomes.sum(axis=1, keepdims=True)
    means, samples = chances @ SHARES, round(tally.weight) if sampled else 0
    errors = np.sqrt(np.maximum(chances @ SHARES**2 - means**2, 0) / max(samples - 1, 1)) * sampled
    rows = zip(means.tolist(), chances.tolist(), question.ranges, errors.tolist(), strict=True)
    players = [
        PlayerEquity(mean, row[1], sum(row[2:]), held.combos, error) for mean, row, held, error in rows
    ]
    return Equity(players, seed, samples, tally)


def equities(weights: Floats) -> Floats:
    """The equity in each row of outcomes, or NaN for a row that never came up."""
    totals = weights.sum(axis=-1)
    seen = totals > 1e-13 * totals.max()  # Card removal by subtraction leaves dust.
    result: Floats = np.clip(weights @ SHARES / np.where(seen, totals, np.nan), 0, 1)
    return result


def next_cards(question: Question, tally: Tally) -> dict[Card, list[float]]:
    """On the flop and the turn, each player's equity after every card that can come next."""
    if len(question.board) not in (3, 4):
        return {}
    after = equities(tally.cards[:, : len(DECK)]).T
    return {card: row.tolist() for card, row in zip(DECK, after, strict=True) if not np.isnan(row).any()}


def outs(question: Question, answer: Equity) -> list[list[Card] | None]:
    """The cards that give each player the lead or a share of it, or None for one who has that now.

    Between fixed hands the best hand leads. Between ranges the most equity does.
    """
    after = next_cards(question, answer.tally)
    now = [player.equity for player in answer.players]
    if all(np.count_nonzero(weights) == 1 for weights in question.weights):
        hands = MASKS[question.weights.argmax(axis=1)] | question.board_mask
        now = evaluate_many(hands).tolist()
        after = {card: evaluate_many(hands | np.uint64(mask_of([card]))).tolist() for card in after}

    def leads(seat: int, standing: Sequence[float]) -> bool:
        return standing[seat] >= max(standing) - 1e-9

    return [
        None if leads(seat, now) else [card for card in after if leads(seat, after[card])]
        for seat in range(len(now))
    ]
