"""The shark's pre-flop charts, and the drill on them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.kit.chance import secure_source
from games.kit.errors import require_choice
from games.lobby.throttling.gate import costly
from games.poker.bots.shark.preflop.charts import Table
from games.poker.bots.shark.preflop.spots import ChartSpot, Option, draw_question
from games.poker.equity.combos import HANDS, SIZES, Floats

RIGHT_CHANCE = 0.2
"""An answer is right if the shark gives it this often."""


@dataclass(frozen=True)
class Strategy:
    """What the shark does at one spot, with each of the 169 hands."""

    options: Sequence[Option]
    reach: Floats
    """How often each hand gets to the spot."""

    def share_of(self, option: Option) -> float:
        """How often the option is taken, over all the combos that get here."""
        weights = self.reach * SIZES
        return float(option.chances @ weights / max(weights.sum(), 1e-9))


@dataclass(frozen=True)
class DrillQuestion:
    spot: ChartSpot
    combo: int
    """The hole cards, as a place in `COMBOS`."""


@dataclass(frozen=True)
class Grade:
    answer: str
    """The letter of the option that was chosen."""
    chances: Mapping[str, float]
    """How often the shark takes each option with this hand, by letter."""
    cost: float
    """What the answer gives up, in big blinds."""

    @property
    def is_right(self) -> bool:
        return bool(self.chances[self.answer] >= RIGHT_CHANCE)


def strategy_at(spot: ChartSpot) -> Strategy:
    """The shark's strategy. Where the charts do not cover the spot, it has to be worked out."""
    with costly(when=not spot.covered):
        return Strategy(spot.options(), spot.reach())


def new_question(table: Table) -> DrillQuestion:
    spot, combo = draw_question(table, secure_source)
    return DrillQuestion(spot, combo)


def grade(question: DrillQuestion, answer: str) -> Grade | None:
    """Compare an answer with the chart. None if the charts do not cover the spot."""
    if not question.spot.covered:
        return None
    hand = HANDS[question.combo]
    options = {option.letter: option for option in question.spot.options()}
    chosen = options[require_choice(answer, options, field="answer")]
    assert chosen.costs is not None
    chances = {letter: option.chances[hand] for letter, option in options.items()}
    return Grade(chosen.letter, chances, cost=float(chosen.costs[hand]))
