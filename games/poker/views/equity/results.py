"""An answer, laid out for `poker/equity/results.html`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from games.kit.cards import RANK_LETTERS, SUIT_SYMBOLS, Card
from games.lobby.runs.records import RunRecord
from games.poker.engine import Category
from games.poker.equity.answer import PlayerEquity, equities, next_cards
from games.poker.equity.combos import NAMES, Floats
from games.poker.equity.omaha.question import OmahaHand
from games.poker.equity.ranges import Range
from games.poker.services import equity as services
from games.poker.views.picker import PICKER_DECK


class HeatCell(NamedTuple):
    label: str
    equity: float | None
    """None for a hand or a card that cannot come up."""


@dataclass(frozen=True)
class PlayerResult:
    name: str
    range_text: str
    cards: Sequence[Card]
    """Empty unless the range is one combo."""
    figures: PlayerEquity
    possible_combos: int
    by_hand: Sequence[HeatCell]
    """Empty unless the range has several of the grid's hands."""
    by_next_card: Sequence[HeatCell]
    """Empty except on the flop and the turn."""
    is_behind: bool
    outs: Sequence[Card]


class CategoryRow(NamedTuple):
    label: str
    chances: Sequence[float]
    """How often each player ends with this kind of hand."""


def results_context(study: services.Study) -> dict[str, object]:
    players = _players(study)
    return {
        "question": study.question,
        "answer": study.answer,
        "players": players,
        "some_blocked": any(player.possible_combos < player.figures.combos for player in players),
        "categories": _categories(study.answer.tally.categories),
        "categories_sampled": study.categories_sampled,
    }


def run_context(run: RunRecord) -> dict[str, object]:
    """The context of `poker/equity/run.html`: what was asked, and the answer so far if there is one."""
    refinement = services.read_refinement(run)
    context: dict[str, object] = {"asked": refinement.asked}
    if refinement.so_far:
        context |= results_context(refinement.so_far)
    return context


def _players(study: services.Study) -> list[PlayerResult]:
    question, answer = study.question, study.answer
    after_each_card = next_cards(question, answer.tally)
    with_each_hand = equities(answer.tally.hands)
    outs = services.count_outs(question, answer)
    possible = question.possible_combos()
    ranges: Sequence[Range | OmahaHand] = question.ranges
    return [
        PlayerResult(
            name=f"Player {seat + 1}",
            range_text=services.range_text(held),
            cards=held.cards,
            figures=answer.players[seat],
            possible_combos=possible[seat],
            by_hand=_hand_cells(with_each_hand[seat]) if _has_several_hands(held) else [],
            by_next_card=_card_cells(after_each_card, seat) if after_each_card else [],
            is_behind=outs[seat] is not None,
            outs=sorted(outs[seat] or [], reverse=True),
        )
        for seat, held in enumerate(ranges)
    ]


def _has_several_hands(held: Range | OmahaHand) -> bool:
    return isinstance(held, Range) and bool(np.count_nonzero(held.grid) > 1)


def _hand_cells(with_each_hand: Floats) -> list[HeatCell]:
    return [
        HeatCell(name, None if np.isnan(equity) else float(equity))
        for name, equity in zip(NAMES, with_each_hand, strict=True)
    ]


def _card_cells(after_each_card: Mapping[Card, Sequence[float]], seat: int) -> list[HeatCell]:
    cells = []
    for card in PICKER_DECK:
        label = RANK_LETTERS[card.rank] + SUIT_SYMBOLS[card.suit]
        equity = after_each_card[card][seat] if card in after_each_card else None
        cells.append(HeatCell(label, equity))
    return cells


def _categories(weights: Floats) -> list[CategoryRow]:
    """The best kind of hand first. `weights` is by player and category."""
    chances = np.maximum(weights, 0) / weights.sum(axis=1, keepdims=True)
    return [CategoryRow(category.label, chances[:, category].tolist()) for category in reversed(Category)]
