"""What a run that refines a sampled equity stores, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.poker.equity.tally import Tally
from games.poker.equity.variants import AnyQuestion, parse_question


@dataclass(frozen=True)
class RunInput:
    """What the run is asked. Ranges and cards are text, as a form sends them."""

    ranges: Sequence[str]
    board: str
    dead: str
    variant: str
    seed: int
    batches: int
    """How many batches of deals to draw in all."""

    def question(self) -> AnyQuestion:
        return parse_question(self.ranges, self.board, self.dead, self.variant)


@dataclass(frozen=True)
class RunState:
    """How far the run has got."""

    batches_done: int
    tally: Tally
