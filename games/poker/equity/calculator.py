"""Choosing a method. The choice goes by a count of work, never by the clock, so an answer always repeats."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from games.kit.cards import Card
from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput
from games.poker.equity import exact, preflop
from games.poker.equity.answer import Equity, summarise
from games.poker.equity.combos import CARDS, number_of
from games.poker.equity.question import Question
from games.poker.equity.ranges import Range
from games.poker.equity.sampling import MOST_DRAWS, sample
from games.poker.equity.tally import Tally

MOST_WORK = 80_000_000
"""In hands ranked and counted, about half a second."""
SHAPES_A_DEAL, COST_OF_A_DEAL = 60_000, 50
DEALS, FEWEST_DEALS = 1_000_000, 30


def equity(ranges: Sequence[str | Range], board: str = "", dead: str = "", seed: int | None = None) -> Equity:
    return calculate(Question.parse(ranges, board, dead), parse_seed(seed))


def of_hands(
    hands: Sequence[Sequence[Card]], board: Sequence[Card], dead: Sequence[Card] = ()
) -> list[float]:
    """Known hands' equities. They are always exact, and take a few milliseconds at most."""
    held = [Range((np.arange(len(CARDS)) == number_of(hand)).astype(float)) for hand in hands]
    return [player.equity for player in calculate(Question(held, board, dead), 0).players]


def calculate(question: Question, seed: int, *, details: bool = False) -> Equity:
    """With `details` the tally is whole, but for the categories where `preflop`'s table gave the answer."""
    players, fixed = len(question.ranges), np.count_nonzero(question.weights) == len(question.ranges)
    if players == 2 and (question.board or not question.dead) and not (fixed and (details or question.board)):
        _require_possible(len(exact.list_deals(question, 1)[0]) > 0)
        tally = (
            exact.two_ranges(question, details=details)
            if question.board
            else preflop.two_ranges(question.weights)
        )
        return summarise(question, tally, seed, sampled=False)

    boards = len(question.runouts) + COST_OF_A_DEAL if question.board else SHAPES_A_DEAL
    deals, whole = exact.list_deals(question, MOST_WORK // (boards * players))
    if whole:
        _require_possible(len(deals) > 0)
        return summarise(question, exact.every_deal(question, deals), seed, sampled=False)

    _require_possible(len(deals) > 0 or not _too_few_cards(question))
    tally = Tally.empty(players)
    sample(question, seed, 0, DEALS, tally)
    if tally.weight < FEWEST_DEALS:
        found = (
            "so seldom that they cannot be sampled"
            if len(deals) or tally.weight
            else "never, or too seldom to sample"
        )
        message = (
            f"These ranges need the same cards. They can be dealt together {found}. Widen one, or remove it."
        )
        raise InvalidInput(message, code="impossible", field="ranges")
    return summarise(question, tally, seed, sampled=True)


def with_categories(question: Question, answer: Equity) -> tuple[Equity, bool]:
    """The same answer with its categories, sampled if the table gave it. Also whether they were."""
    if answer.tally.categories.any():
        return answer, not answer.exact
    drawn = Tally.empty(len(question.ranges))
    sample(question, answer.seed, 0, DEALS // 2, drawn, MOST_DRAWS // 4)
    return replace(answer, tally=answer.tally._replace(categories=drawn.categories)), True


def _require_possible(possible: bool) -> None:
    if not possible:
        message = "These ranges cannot all be dealt together: they need the same cards."
        raise InvalidInput(message, code="impossible", field="ranges")


def _too_few_cards(question: Question) -> bool:
    """Whether the ranges all depend on fewer cards than there are players, as five hands with an ace do."""
    members = CARDS[question.weights.any(axis=0)]
    for _ in range(len(question.ranges) - 1):
        if len(members):
            members = members[(members != np.bincount(members.ravel()).argmax()).all(axis=1)]
    return not len(members)
