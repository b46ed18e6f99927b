"""Drilling a leak: your own hands first, then others, and what you got wrong until you get it right."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from games.kit.chance import below, secure_source
from games.kit.errors import InvalidInput
from games.lobby.throttling import limits
from games.lobby.throttling.gate import costly
from games.poker.analysis.judging import spot_of
from games.poker.analysis.leaks import Decisions
from games.poker.analysis.search import Search
from games.poker.analysis.situations import Habit
from games.poker.bots.shark.preflop.spots import ChartSpot
from games.poker.equity.combos import HANDS, SIZES
from games.poker.records import DrillAnswer
from games.poker.repository import drills, finding
from games.poker.repository.codecs.drills import read_question, write_question
from games.poker.services import charts
from games.poker.services.charts import DrillQuestion, Grade

WAIT = 3
"""A question that was answered wrongly comes back after so many others."""
MOST_OWN = 60
"""Of your mistakes, the costliest so many are asked."""
CLOSE = 0.5
"""In big blinds. A new hand is asked more often if no action costs more than this with it."""


class Question(NamedTuple):
    key: str
    asked: DrillQuestion
    hand: int | None = None
    """The number of the visitor's own hand that it comes from."""
    is_repeat: bool = False


class Score(NamedTuple):
    right: int
    wrong: int
    """The questions that are to come back."""
    turn: int
    """That of the next answer."""


def score(visitor: int, habit: Habit) -> Score:
    cards = _cards(visitor, habit)
    right = sum(card.is_right for card in cards)
    last = drills.cards(visitor, habit.slug)[-1:]
    return Score(right, len(cards) - right, turn=last[0].turn + 1 if last else 1)


def question_named(key: str) -> Question:
    spot, cell = read_question(key)
    return _question(spot, cell)


def next_question(visitor: int, search: Search, habit: Habit) -> Question | None:
    """None if the visitor has no hand in the habit's kind of spot."""
    cards = _cards(visitor, habit)
    for card in cards[:-WAIT]:
        if not card.is_right:
            return question_named(card.question)._replace(is_repeat=True)
    with costly():
        decisions = finding.decisions(visitor, search, habit)
        seen = {card.question for card in cards}
        fresh = (each for each in chain(_own(decisions, habit), _drawn(decisions)) if each.key not in seen)
        if question := next(fresh, None):
            return question
    # Every question has been asked, so the one that was answered longest ago comes again.
    return question_named(cards[0].question) if cards else None


def answer(visitor: int, habit: Habit, question: Question, letter: str, turn: int) -> None:
    limits.spend(limits.MOVES)
    drills.record(visitor, habit.slug, DrillAnswer(question.key, grade(question, letter).is_right, turn))


def grade(question: Question, letter: str) -> Grade:
    found = charts.grade(question.asked, letter)
    assert found  # `read_question` refuses a spot that the charts do not cover.
    return found


def _cards(visitor: int, habit: Habit) -> list[DrillAnswer]:
    """But for wrong ones that cannot be asked again, since the charts have changed."""
    cards = []
    for card in drills.cards(visitor, habit.slug):
        with suppress(InvalidInput):
            if not card.is_right:
                read_question(card.question)
            cards.append(card)
    return cards


def _own(decisions: Decisions, habit: Habit) -> Iterator[Question]:
    """Your costliest mistakes. Every third is a hand that you played well, or the answer could be guessed."""
    costs = decisions.verdicts.costs
    is_habit = decisions.covered & (decisions.choices["act"] == habit.act.value)
    off_chart = np.flatnonzero(is_habit & np.isnan(costs))
    mistakes = _distinct(decisions, [*decisions.mistakes(habit).tolist(), *off_chart.tolist()])
    was_right = np.flatnonzero(is_habit & (costs == 0))
    sound = _distinct(decisions, was_right[::-1].tolist())
    for count, mistake in enumerate(islice(mistakes, MOST_OWN), 1):
        yield mistake
        if count % 2 == 0:
            yield from islice(sound, 1)


def _distinct(decisions: Decisions, rows: Sequence[int]) -> Iterator[Question]:
    seen = set()
    for row in rows:
        choice, table = decisions.choices[row], int(decisions.verdicts.tables[row])
        if (key := (table, choice["line"], choice["players"], choice["cell"])) not in seen:
            seen.add(key)
            question = _question(spot_of(choice, table), int(choice["cell"]))
            yield question._replace(hand=int(decisions.numbers[row]))


def _drawn(decisions: Decisions, tries: int = 20) -> Iterator[Question]:
    """Other hands, in the spots that you meet. Plain folds teach little, and come seldom."""
    rows = np.flatnonzero(decisions.covered)
    for _ in range(tries if len(rows) else 0):
        row = rows[below(len(rows), secure_source)]
        spot = spot_of(decisions.choices[row], int(decisions.verdicts.tables[row]))
        give_up, *others = spot.options()
        is_close = np.any([each.costs <= CLOSE for each in others if each.costs is not None], axis=0)
        weights = (spot.reach() * SIZES * np.where(is_close | (give_up.chances < 1), 1, 0.15)).cumsum()
        luck = below(10**6, secure_source) / 10**6 * weights[-1]
        yield _question(spot, min(int(np.searchsorted(weights, luck, side="right")), len(SIZES) - 1))


def _question(spot: ChartSpot, cell: int) -> Question:
    return Question(write_question(spot, cell), DrillQuestion(spot, int(np.argmax(cell == HANDS))))
