"""The equity calculator, and saved ranges."""

import numpy as np

from games.kit.chance import parse_seed
from games.kit.errors import InvalidInput, blame
from games.kit.names import LONGEST_NAME, clean_label
from games.kit.notation import write_cards
from games.lobby import limits
from games.lobby.gate import costly
from games.lobby.records import Json, Saver
from games.lobby.runs import services as runs
from games.poker.equity import Equity, Range, calculator
from games.poker.equity.question import Question
from games.poker.equity.sampling import sample
from games.poker.equity.tally import Tally
from games.poker.repository import ranges

REFINED_BATCHES = 400
FEW_WEIGHTS = 10
MOST_SAVED_RANGES = 200


def calculate(question: Question, seed: object) -> Equity:
    with costly():
        return calculator.calculate(question, parse_seed(seed))


def study(question: Question, seed: object) -> tuple[Equity, bool]:
    """The answer with every detail, and whether its categories were sampled."""
    with costly():
        answer = calculator.calculate(question, parse_seed(seed), details=True)
        return calculator.with_categories(question, answer)


def refine(question: Question, seed: object, saver: Saver) -> str:
    answer = calculate(question, seed)
    if answer.exact:
        raise InvalidInput("That answer is exact already.")
    work: Json = {
        "ranges": [written(each) for each in question.ranges],
        "board": " ".join(write_cards(question.board)),
        "dead": " ".join(write_cards(question.dead)),
        "seed": str(answer.seed),
        "batches": REFINED_BATCHES,
    }
    return runs.start(
        "poker", "equity", f"Equity for {len(question.ranges)}, refined", work, REFINED_BATCHES, saver
    )


def written(held: Range) -> str:
    """Finding the shortest form takes long where there are many different weights."""
    with costly(when=len(np.unique(held.weights)) > FEW_WEIGHTS):
        return str(held)


def saved_ranges(visitor: int | None) -> dict[str, str]:
    return {} if visitor is None else ranges.all_of(visitor)


def save_range(visitor: int, name: str, text: str) -> None:
    """Saving under a name that is taken replaces that range."""
    with blame("range_name"):
        if not (name := _tidy(name)):
            raise InvalidInput("Give the range a name.", code="blank_name")
        if not (parsed := Range.parse(text)).combos:
            raise InvalidInput("That range is empty.", code="empty_range")
        if len(kept := ranges.all_of(visitor)) >= MOST_SAVED_RANGES and name not in kept:
            raise InvalidInput(
                f"You can keep {MOST_SAVED_RANGES} ranges. Delete one first.", code="too_large"
            )
    limits.spend(limits.SAVES)
    ranges.put(visitor, name, written(parsed))


def delete_range(visitor: int, name: str) -> None:
    ranges.delete(visitor, _tidy(name))


def warm_up() -> None:
    for players, board in ((2, ""), (2, "2c 7d 9h"), (3, ""), (3, "2c 7d 9h")):
        calculator.equity(["AsAh", "KsKh", "QQ"][-players:], board)
    question = Question.parse(["1%", "random"])
    sample(question, 0, 0, 1, Tally.empty(2))


def _tidy(name: str) -> str:
    return clean_label(name, what="name", longest=LONGEST_NAME)
