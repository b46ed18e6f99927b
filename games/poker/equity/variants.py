"""Each game's kind of question."""

from collections.abc import Sequence

from games.poker.engine.variants import Variant, variant_named
from games.poker.equity.omaha.question import OmahaQuestion
from games.poker.equity.question import Question
from games.poker.equity.ranges import Range

AnyQuestion = Question | OmahaQuestion
QUESTIONS: dict[Variant, type[AnyQuestion]] = {kind.variant: kind for kind in (Question, OmahaQuestion)}


def parse_question(ranges: Sequence[str | Range], board: str, dead: str, variant: str) -> AnyQuestion:
    return QUESTIONS[variant_named(variant)].parse(ranges, board, dead)
