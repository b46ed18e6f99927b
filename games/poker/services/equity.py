"""The equity calculator, and saved ranges."""

import time
from dataclasses import dataclass

import numpy as np

from games.kit.cards import Card
from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput, blame
from games.kit.names import LONGEST_NAME, clean_label
from games.kit.notation import write_cards
from games.lobby.records import Json
from games.lobby.runs import services as runs
from games.lobby.runs.records import CHUNK_SECONDS, Progress, RunRecord
from games.lobby.saved.records import SaveRequest
from games.lobby.throttling import limits
from games.lobby.throttling.gate import costly
from games.poker.equity import Equity, Range, calculator
from games.poker.equity.answer import outs, summarise
from games.poker.equity.omaha.question import OmahaHand, OmahaQuestion
from games.poker.equity.question import Question
from games.poker.equity.runs import RunInput, RunState
from games.poker.equity.sampling import sample
from games.poker.equity.tally import Tally
from games.poker.equity.variants import AnyQuestion
from games.poker.repository import ranges
from games.poker.repository.codecs import equity_runs

REFINED_BATCHES = 400
FEW_WEIGHTS = 10
MOST_SAVED_RANGES = 200


@dataclass(frozen=True)
class Study:
    """A question, and its answer with every detail."""

    question: AnyQuestion
    answer: Equity
    categories_sampled: bool
    """They can be even where the equities are exact."""


@dataclass(frozen=True)
class Refinement:
    """A background run that samples far more deals than a request can."""

    asked: RunInput
    so_far: Study | None
    """None until some deals are drawn."""


def calculate(question: AnyQuestion, seed: object) -> Equity:
    with costly():
        return calculator.calculate(question, parse_seed(seed))


def study(question: AnyQuestion, seed: object) -> Study:
    with costly():
        answer = calculator.calculate(question, parse_seed(seed), details=True)
        answer, categories_sampled = calculator.with_categories(question, answer)
    return Study(question, answer, categories_sampled)


def count_outs(question: AnyQuestion, answer: Equity) -> list[list[Card] | None]:
    """Each player's outs, or None for one who is not behind. They count only on the flop and the turn."""
    with costly(when=len(question.board) in (3, 4)):
        return outs(question, answer)


def refine(question: AnyQuestion, seed: object, save_request: SaveRequest) -> str:
    """Start a run that refines a sampled answer, and return its id."""
    answer = calculate(question, seed)
    if answer.exact:
        raise InvalidInput("That answer is exact already.")
    asked = RunInput(
        ranges=[range_text(held) for held in question.ranges],
        board=" ".join(write_cards(question.board)),
        dead=" ".join(write_cards(question.dead)),
        variant=question.variant.name,
        seed=answer.seed,
        batches=REFINED_BATCHES,
    )
    what = "Omaha equity" if isinstance(question, OmahaQuestion) else "Equity"
    return runs.start(
        game="poker",
        kind=equity_runs.KIND,
        title=f"{what} for {len(question.ranges)}, refined",
        work=equity_runs.write_input(asked),
        total=asked.batches,
        save_request=save_request,
    )


def refine_further(stored_input: Json, stored_state: Json | None) -> Progress:
    """Do one chunk of such a run: as many batches of deals as fit in its time."""
    asked = equity_runs.read_input(stored_input)
    state = equity_runs.read_state(stored_state, players=len(asked.ranges))
    question, tally, done = asked.question(), state.tally, state.batches_done
    began = time.monotonic()
    while done < asked.batches and time.monotonic() - began < CHUNK_SECONDS:
        sample(question, seed=asked.seed, batch=done, deals=calculator.DEALS, tally=tally)
        done += 1
    return Progress(equity_runs.write_state(RunState(done, tally)), done=done, total=asked.batches)


def read_refinement(run: RunRecord) -> Refinement:
    asked = equity_runs.read_input(run.input)
    tally = equity_runs.read_state(run.state, players=len(asked.ranges)).tally
    if not tally.weight:
        return Refinement(asked, so_far=None)
    question = asked.question()
    answer = summarise(question, tally, seed=asked.seed, sampled=True)
    return Refinement(asked, so_far=Study(question, answer, categories_sampled=True))


def range_text(held: Range | OmahaHand) -> str:
    """The range in its shortest form. Finding that takes long where it has many different weights."""
    with costly(when=isinstance(held, Range) and len(np.unique(held.weights)) > FEW_WEIGHTS):
        return str(held)


def saved_ranges(visitor: int | None) -> dict[str, str]:
    """The text of each range that the visitor has saved, by name."""
    return {} if visitor is None else ranges.all_of(visitor)


def clean_range_name(typed: str) -> str:
    with blame("range_name"):
        if not (name := _tidy(typed)):
            raise InvalidInput("Give the range a name.", code="blank_name")
    return name


def range_to_save(typed: str) -> str:
    """The range as it is stored: in its shortest form."""
    if not (parsed := Range.parse(typed)).combos:
        raise InvalidInput("That range is empty.", code="empty_range")
    return range_text(parsed)


def add_range(visitor: int, name: str, text: str) -> str:
    """Save a range unless its name is taken. Returns the text that the name now has."""
    kept = ranges.all_of(visitor)
    if len(kept) >= MOST_SAVED_RANGES and name not in kept:
        message = f"You can keep {MOST_SAVED_RANGES} ranges. Delete one first."
        raise InvalidInput(message, code="too_large", field="range_name")
    limits.spend(limits.SAVES)
    return ranges.add(visitor, name, text)


def replace_range(visitor: int, name: str, *, old: str, new: str) -> bool:
    """Replace a saved range, and return whether it now has the new text.

    It is left alone if it has neither the old text nor the new.
    """
    return ranges.replace(visitor, name, old=old, new=new)


def delete_range(visitor: int, name: str) -> None:
    ranges.delete(visitor, _tidy(name))


def warm_up() -> None:
    """Call each of the calculator's kernels once, so that no visitor waits for one to compile."""
    for players, board in ((2, ""), (2, "2c 7d 9h"), (3, ""), (3, "2c 7d 9h")):
        calculator.equity(["AsAh", "KsKh", "QQ"][-players:], board)
    calculator.equity(["AsAhKsKh", "QcQdJcJd"], variant="omaha")
    for question in (Question.parse(["1%", "random"]), OmahaQuestion.parse(["random"] * 2)):
        sample(question, seed=0, batch=0, deals=1, tally=Tally.empty(2))


def _tidy(name: str) -> str:
    return clean_label(name, what="name", longest=LONGEST_NAME)
