"""An answer as its pages need it, whether it is stored or comes from the address."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Self
from urllib.parse import urlencode

from django.urls import reverse

from games.kit.cards import Card
from games.kit.money import write_amount
from games.lobby.web.pages import LONGEST_ADDRESS
from games.poker.forms.solver import SpotForm
from games.poker.services.solver import solving
from games.poker.solver.answer import Answer, Question
from games.poker.solver.lines import Position
from games.poker.solver.marking import Mark

PLAYERS = ("Out of position", "In position")
SHORT_NAMES = ("OOP", "IP")


@dataclass(frozen=True)
class Shown:
    question: Question
    answer: Answer
    walk_url: str
    play_url: str
    fields: Sequence[tuple[str, str]] = ()
    """What a form must send to either address, to find this answer again."""

    @classmethod
    def asked(cls, form: SpotForm, question: Question, answer: Answer) -> Self:
        return cls(question, answer, reverse("poker:solver"), reverse("poker:solver-play"), form.as_pairs())

    @cached_property
    def start(self) -> Position:
        return solving.start_of(self.answer, self.question.target)

    @cached_property
    def method(self) -> str:
        return "get" if len(urlencode(self.fields)) < LONGEST_ADDRESS else "post"

    @property
    def decimals(self) -> int:
        return self.question.played.decimals if self.question.played else 0


class Step(NamedTuple):
    """One action or card of a line."""

    before: str
    """The line up to it."""
    who: str
    action: str
    card: Card | None


class Verdict(NamedTuple):
    mark: Mark
    line: str
    action: str
    best: str
    is_mistake: bool


def steps(positions: Sequence[Position], decimals: int, names: Sequence[str] = SHORT_NAMES) -> list[Step]:
    found = []
    for before, after in pairwise(positions):
        line = ",".join(before.line)
        if before.point.is_decision:
            found.append(
                Step(line, names[before.point.kind], label(before, after.line[-1], decimals), card=None)
            )
        else:
            found.append(Step(line, who="", action="", card=after.board[-1]))
    return found


def verdicts(marks: Sequence[Mark], shown: Shown) -> list[Verdict]:
    def of(mark: Mark) -> Verdict:
        return Verdict(
            mark=mark,
            line=",".join(mark.position.line),
            action=label(mark.position, mark.action, shown.decimals),
            best=mark.best and label(mark.position, mark.best, shown.decimals),
            is_mistake=mark.is_mistake(shown.answer.exploitability),
        )

    return list(map(of, marks))


def label(position: Position, action: str, decimals: int) -> str:
    return action_label(action, position.street.spot.stack, decimals)


def action_label(action: str, all_in: int, decimals: int) -> str:
    kind, _, total = action.partition(" ")
    if not total:
        return kind.capitalize()
    verb = "All-in" if int(total) == all_in else "Bet" if kind == "bet" else "Raise to"
    return f"{verb} {write_amount(int(total), decimals)}"
