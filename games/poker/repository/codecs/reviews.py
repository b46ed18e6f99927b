"""The background run in which the solver reviews a visitor's largest pots."""

from collections.abc import Sequence
from typing import NamedTuple

from games.kit.versions import require_readable
from games.lobby.records import Json

VERSION = 1


class ReviewRun(NamedTuple):
    """Its input."""

    hands: Sequence[int]
    query: str
    """The filter that chose them, as in a page's address."""


class Finding(NamedTuple):
    """One of your decisions, against the solver's."""

    hand: int
    street: str
    action: str
    best: str
    """Both are as the solver names them, such as `bet 120`."""
    all_in: int
    """The bet that is all-in there."""
    cost: float | None
    """In big blinds. None if the solver cannot say."""
    is_rough: bool = False
    """Whether the solver hardly ever gets there."""


class Reviewed(NamedTuple):
    """Its state."""

    hands: int
    findings: Sequence[Finding]


def write_run(run: ReviewRun) -> Json:
    return {"version": VERSION, "hands": list(run.hands), "query": run.query}


def read_run(stored: Json) -> ReviewRun:
    require_readable(stored["version"], newest=VERSION, what="This review")
    return ReviewRun(hands=stored["hands"], query=stored["query"])


def write_state(state: Reviewed) -> Json:
    findings = [
        [each.hand, each.street, each.action, each.best, each.all_in, each.cost, each.is_rough]
        for each in state.findings
    ]
    return {"hands": state.hands, "findings": findings}


def read_state(stored: Json | None) -> Reviewed:
    return (
        Reviewed(stored["hands"], [Finding(*each) for each in stored["findings"]])
        if stored
        else Reviewed(0, [])
    )
