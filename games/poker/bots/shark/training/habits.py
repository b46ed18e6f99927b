"""Fitting the habits that are nearest to the shark's sound play. It starts from those with every opponent."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from games.kit.cards import DECK
from games.kit.chance import below, seeded_source
from games.kit.shuffle import shuffled
from games.poker.bots.habits import model
from games.poker.bots.habits.model import HAND_TERMS, TERMS, Habit, Move, Prior, Situation
from games.poker.bots.policy import Policy, draw
from games.poker.bots.reading import Spot
from games.poker.bots.shark.player import READER
from games.poker.bots.shark.preflop.charts import Table
from games.poker.engine.betting.rules import BOARD_SIZES
from games.poker.engine.ranking.dealing import hole_cards
from games.poker.engine.variants import HOLDEM
from games.poker.equity.combos import Floats

TABLES = (
    *[Table(2, 100), Table(6, 100)] * 3,
    *(Table(2, 25), Table(2, 10), Table(6, 50), Table(6, 15), Table(9, 100), Table(9, 25, ante=True)),
)
STRAYING = 10
"""One action in so many is any at all, so that the answers to unusual ones are seen too."""
HOLDINGS = 24
"""So many stand for a range, evenly from its weakest to its strongest."""
SURENESS = 7
"""The prior counts for as much as watching a player use a habit some six times this often."""
OVERALL_DOUBT = 0.7
"""More variance for how often a player says yes at all, which is where people differ most."""
RIDGE = 0.5


class Lesson(NamedTuple):
    habit: Habit
    terms: Floats
    """By holding and term."""
    asked: Floats
    agreed: Floats
    """By holding: the chance that the habit has a say, and that it also says yes."""


def lessons(number: int) -> Iterator[Lesson]:
    """From one hand of self-play."""
    source, table = seeded_source(0, f"habits/{number}"), TABLES[number % len(TABLES)]
    deck, betting = shuffled(DECK, source), table.first_turn()
    hands = hole_cards(deck, table.players, HOLDEM)
    while betting.to_act is not None:
        spot, policy = READER.read(betting, tuple(deck[-5:][: BOARD_SIZES[betting.street]]))
        yield from _lessons_at(spot, policy)
        if below(STRAYING, source):
            betting = betting.after(draw(policy.of(hands[betting.to_act]), source))
        else:
            betting = betting.after(policy.actions[below(len(policy.actions), source)])


def _lessons_at(spot: Spot, policy: Policy) -> Iterator[Lesson]:
    order = np.argsort(model.hopes(spot.board), kind="stable")
    running = np.cumsum(spot.ranges[spot.seat][order])
    held = order[np.searchsorted(running, running[-1] * (np.arange(HOLDINGS) + 0.5) / HOLDINGS)]
    situation = Situation.of(spot.betting)
    terms = np.hstack([model.hand_terms(spot.board)[held], np.tile(situation.terms(), (HOLDINGS, 1))])
    moves = np.array([Move.of(action, spot.betting) for action in policy.actions])
    for step, (habit, is_open) in enumerate(zip(situation.habits(), situation.open_choices(), strict=True)):
        if is_open:
            asked, agreed = (
                policy.chances[moves >= least][:, held].sum(axis=0) for least in (step, step + 1)
            )
            yield Lesson(habit, terms, asked / HOLDINGS, agreed / HOLDINGS)


def fit(found: Iterable[Lesson]) -> Prior:
    """Logistic regression, by Newton's method."""
    by_habit = {habit: [Lesson(habit, np.zeros((1, TERMS)), np.ones(1), np.ones(1))] for habit in Habit}
    for lesson in found:
        by_habit[lesson.habit].append(lesson)
    weights, precisions = np.zeros((len(Habit), TERMS)), np.zeros((len(Habit), TERMS, TERMS))
    ridge = RIDGE * np.eye(TERMS)
    for habit, own in by_habit.items():
        terms, asked, agreed = map(np.concatenate, list(zip(*own, strict=True))[1:])
        for _ in range(30):
            chances = expit(terms @ weights[habit])
            slope = terms.T @ (agreed - asked * chances) - ridge @ weights[habit] / 10
            curvature = terms.T * (asked * chances * (1 - chances)) @ terms + ridge / 10
            weights[habit] += np.linalg.solve(curvature, slope)
        doubt = np.linalg.inv(SURENESS * (terms.T * asked @ terms) / asked.sum() + ridge)
        doubt[HAND_TERMS, HAND_TERMS] += OVERALL_DOUBT
        precisions[habit] = np.linalg.inv(doubt)
    return Prior(weights, precisions)
