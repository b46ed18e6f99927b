"""Learning habits from the choices in a hand, by Bayes' rule, though the cards are seldom seen."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import prod
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from games.poker.bots.habits import model
from games.poker.bots.habits.model import HAND_TERMS, TERMS, Habit, Situation
from games.poker.equity.combos import Floats

FORGETTING = 1 / 400
"""At each use of a habit."""
LAPSE = 0.01
"""The share of choices that are put down to chance, so that one misclick is little evidence."""
_NODES, _NODE_WEIGHTS = np.polynomial.hermite_e.hermegauss(9)


class Choice(NamedTuple):
    habit: Habit
    said_yes: bool
    hands: Floats
    situation: Floats
    """The terms of each."""

    def odds(self, weights: Floats) -> Floats:
        """By holding, the log-odds of what was chosen."""
        own = weights[self.habit]
        odds: Floats = self.hands @ own[:HAND_TERMS] + self.situation @ own[HAND_TERMS:]
        return odds if self.said_yes else -odds


class Seen(NamedTuple):
    """One player's part in a hand."""

    choices: Sequence[Choice]
    holdings: Floats
    """The weight of each that they could have had, before their play is taken into account."""


@dataclass(frozen=True, eq=False)
class Habits:
    """A normal distribution over the weights. Both arrays go by habit."""

    shifts: Floats = field(default_factory=lambda: np.zeros((len(Habit), TERMS)))
    """From the sound weights."""
    precisions: Floats = field(default_factory=lambda: np.zeros((len(Habit), TERMS, TERMS)))
    """What watching has added to the prior's."""

    @cached_property
    def weights(self) -> Floats:
        return model.prior().weights + self.shifts

    def log_likelihoods(self, seen: Seen) -> Floats:
        """The logarithm of the chance of the choices before the flop, and of the rest given those."""
        likelihoods = self._likelihoods(seen)
        early = sum(choice.habit < Habit.BETS for choice in seen.choices)
        before, whole = (prod(each, start=seen.holdings).sum() for each in (likelihoods[:early], likelihoods))
        return np.log([before, whole / before])

    def after(self, seen: Seen) -> "Habits":
        shifts, precisions, sound = self.shifts.copy(), self.precisions.copy(), model.prior()
        likelihoods = self._likelihoods(seen)
        for place, choice in enumerate(seen.choices):
            # Unless the cards were shown, the hand's other choices are all that tells what they were.
            held = prod([*likelihoods[:place], *likelihoods[place + 1 :]], start=seen.holdings)
            precisions[choice.habit] *= 1 - FORGETTING
            precision = sound.precisions[choice.habit] + precisions[choice.habit]
            step, surer = _update(choice, choice.odds(sound.weights + shifts), held, precision)
            shifts[choice.habit] += step
            precisions[choice.habit] += surer
        return Habits(shifts, precisions)

    def familiarity(self, situations: Sequence[Situation]) -> Floats:
        """For each situation, how much of the doubt about its first choice watching has removed."""
        habits = [each.habits()[0 if each.call else 1] for each in situations]
        terms = np.array([[*model.FAIR_HAND, *each.terms()] for each in situations])
        first, now = (np.einsum("st,stu,su->s", terms, doubts[habits], terms) for doubts in self._covariances)
        familiarity: Floats = 1 - now / first
        return familiarity

    @cached_property
    def _covariances(self) -> Floats:
        first = model.prior().precisions
        return np.asarray(np.linalg.inv([first, first + self.precisions]), float)

    def _likelihoods(self, seen: Seen) -> list[Floats]:
        return [_chance(choice.odds(self.weights)) for choice in seen.choices]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Habits) and self._key == other._key

    def __hash__(self) -> int:
        return hash(self._key)

    @cached_property
    def _key(self) -> bytes:
        return self.shifts.tobytes() + self.precisions.tobytes()


def _update(choice: Choice, odds: Floats, held: Floats, precision: Floats) -> tuple[Floats, Floats]:
    """What one choice adds to a habit's weights, and to their precision.

    It bears on them in one direction, so the posterior is an integral along that, done by quadrature.
    """
    likely = np.flatnonzero(held >= 1e-4 * held.max())
    held, odds = held[likely] / held.max(), odds[likely]
    undecided = held * (expit(odds) * expit(-odds) + 1e-12)
    terms = np.concatenate([undecided @ choice.hands[likely] / undecided.sum(), choice.situation])
    if not choice.said_yes:
        terms = -terms
    direction = np.linalg.solve(precision, terms)
    variance = terms @ direction
    steps = np.sqrt(variance) * _NODES
    posterior = _NODE_WEIGHTS * (expit(odds + steps[:, None]) @ held + 1e-300)
    posterior /= posterior.sum()
    mean = posterior @ steps
    narrowed = min(max(posterior @ (steps - mean) ** 2, variance / 4), variance)
    return direction * mean / variance, (1 / narrowed - 1 / variance) * np.outer(terms, terms)


def _chance(odds: Floats) -> Floats:
    chance: Floats = LAPSE / 2 + (1 - LAPSE) * expit(odds)
    return chance
