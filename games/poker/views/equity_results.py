"""An answer, laid out for `poker/equity_results.html`."""

from typing import Any
from urllib.parse import urlencode

import numpy as np

from games.kit.cards import RANK_LETTERS, SUIT_SYMBOLS, Card
from games.lobby.runs.records import RunRecord
from games.poker import jobs
from games.poker.engine import Category
from games.poker.equity import Equity
from games.poker.equity.answer import equities, next_cards, outs, summarise
from games.poker.equity.combos import COMBOS, NAMES
from games.poker.equity.question import Question
from games.poker.services.equity import written


def results(question: Question, answer: Equity, *, categories_sampled: bool) -> dict[str, Any]:
    after, by_hand = next_cards(question, answer.tally), equities(answer.tally.hands)
    categories = np.maximum(answer.tally.categories, 0) / answer.tally.categories.sum(axis=1, keepdims=True)
    players = []
    for seat, (held, figures, cards) in enumerate(
        zip(question.ranges, answer.players, outs(question, answer), strict=True)
    ):
        hands = [None if np.isnan(each) else float(each) for each in by_hand[seat]]
        players.append(
            {
                "name": f"Player {seat + 1}",
                "text": written(held),
                "cards": COMBOS[int(held.weights.argmax())] if held.combos == 1 else None,
                "figures": figures,
                "heat": list(zip(NAMES, hands, strict=True)) if np.count_nonzero(held.grid) > 1 else None,
                "next": after
                and [
                    _next_cell(Card(rank, suit), after, seat)
                    for suit in (3, 2, 1, 0)
                    for rank in range(14, 1, -1)
                ],
                "outs": cards and sorted(cards, reverse=True),
                "behind": cards is not None,
            }
        )
    return {
        "question": question,
        "answer": answer,
        "players": players,
        "categories": [(each.label, categories[:, each].tolist()) for each in reversed(Category)],
        "categories_sampled": categories_sampled,
    }


def _next_cell(card: Card, after: dict[Card, list[float]], seat: int) -> tuple[str, float | None]:
    return RANK_LETTERS[card.rank] + SUIT_SYMBOLS[card.suit], after[card][seat] if card in after else None


def refined(run: RunRecord) -> dict[str, Any]:
    question, tally = jobs.read_equity(run.input, run.state)
    again = urlencode(
        {"range": run.input["ranges"], "board": run.input["board"], "dead": run.input["dead"]}, doseq=True
    )
    if not tally.weight:
        return {"again": again}
    answer = summarise(question, tally, int(run.input["seed"]), sampled=True)
    return {"again": again, **results(question, answer, categories_sampled=True)}
