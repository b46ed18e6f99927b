"""Choosing a method. The choice goes by a count of work, never by the clock, so an answer always repeats."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from games.kit.cards import DECK, Card
from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput
from games.poker.engine.variants import OMAHA
from games.poker.equity import exact, preflop
from games.poker.equity.combos import CARDS, number_of
from games.poker.equity.omaha import methods as omaha
from games.poker.equity.omaha.question import OmahaHand, OmahaQuestion
from games.poker.equity.question import Question
from games.poker.equity.ranges import Range
from games.poker.equity.sampling import MOST_DRAWS, sample
from games.poker.equity.summary import Equity, summarise
from games.poker.equity.tally import Tally
from games.poker.equity.variants import AnyQuestion, parse_question

MOST_WORK = 80_000_000
"""In hands ranked and counted, about half a second."""
SHAPES_A_DEAL, COST_OF_A_DEAL = 60_000, 50
DEALS, FEWEST_DEALS = 1_000_000, 30


def equity(
    ranges: Sequence[str | Range],
    board: str = "",
    dead: str = "",
    seed: int | None = None,
    variant: str = "holdem",
) -> Equity:
    return calculate(parse_question(ranges, board, dead, variant), parse_seed(seed))


def of_hands(
    hands: Sequence[Sequence[Card]], board: Sequence[Card], dead: Sequence[Card] = ()
) -> list[float]:
    """Known hands' equities. They are always exact, and take a few milliseconds at most.

    The game is Omaha if the hands have four cards, and Hold'em if they have two.
    """
    question: AnyQuestion
    if all(len(hand) == OMAHA.hole_cards for hand in hands):
        question = OmahaQuestion([OmahaHand(tuple(hand)) for hand in hands], board, dead)
        cards = [*board, *dead, *(card for hand in hands for card in hand)]
        _require_possible(len(set(cards)) == len(cards) <= len(DECK) - question.to_come)
    else:
        held = [Range((np.arange(len(CARDS)) == number_of(hand)).astype(float)) for hand in hands]
        question = Question(held, board, dead)
    return [player.equity for player in calculate(question, 0).players]


def calculate(question: AnyQuestion, seed: int, *, details: bool = False) -> Equity:
    """Each player's equity: exact where that is quick enough, and otherwise sampled.

    With `details` the tally is whole, but for the categories where `preflop`'s table gave the answer.
    """
    if isinstance(question, OmahaQuestion):
        return _in_omaha(question, seed)
    players = len(question.ranges)
    fixed = np.count_nonzero(question.weights) == len(question.ranges)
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
    sample(question, seed, batch=0, deals=DEALS, tally=tally)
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


def _in_omaha(question: OmahaQuestion, seed: int) -> Equity:
    if all(held.cards for held in question.ranges):
        return summarise(question, omaha.every_board(question), seed, sampled=False)
    tally = Tally.empty(len(question.ranges))
    sample(question, seed, batch=0, deals=DEALS, tally=tally)
    return summarise(question, tally, seed, sampled=True)


def with_categories(question: AnyQuestion, answer: Equity) -> tuple[Equity, bool]:
    """The same answer with its categories, sampled if the table gave it. Also whether they were."""
    if answer.tally.categories.any():
        return answer, not answer.exact
    drawn = Tally.empty(len(question.ranges))
    sample(question, answer.seed, batch=0, deals=DEALS // 2, tally=drawn, draws=MOST_DRAWS // 4)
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
