"""One player's finished card, as `yahtzee/review.html` draws it."""

from collections.abc import Sequence
from dataclasses import dataclass
from urllib.parse import urlencode

from games.lobby.web import charts
from games.yahtzee.engine import perfect
from games.yahtzee.engine.dice import write_dice
from games.yahtzee.engine.game import Game
from games.yahtzee.engine.review import Decision, review

WORTH_MENTIONING = 0.005
"""In points. A smaller cost would be shown as 0.00."""


@dataclass(frozen=True)
class Standing:
    total: int
    beats: float
    """The share of perfectly played games that score less."""
    chart: charts.Chart


@dataclass(frozen=True)
class Bar:
    """One bar of the waterfall. `left` and `width` are percentages, written for SVG."""

    label: str
    figure: str
    left: str
    width: str
    falls: bool


@dataclass(frozen=True)
class LuckAndMistakes:
    bars: Sequence[Bar]
    chart: charts.Chart
    mistakes: Sequence[tuple[Decision, str]]
    """The worst first, each with the query that puts it to the coach."""
    best_moves: Sequence[tuple[Decision, str]]


def among_perfect_games(game: Game, seat: int) -> Standing:
    total = game.cards[seat].total
    return Standing(
        total=total,
        beats=perfect.share_below(total, game.rules),
        chart=charts.histogram({"Perfect games": perfect.chances(game.rules)}, marks=[total]),
    )


def luck_and_mistakes(game: Game, seat: int) -> LuckAndMistakes:
    found = review(game, seat)
    worst_first = sorted(found.decisions, key=lambda decision: -decision.chosen.cost)
    return LuckAndMistakes(
        bars=_waterfall(start=found.start, mistakes=found.mistakes[-1], total=game.cards[seat].total),
        chart=charts.lines({"Luck": found.luck, "Mistakes": [-lost for lost in found.mistakes]}),
        mistakes=[(each, _coach_query(each)) for each in worst_first if each.chosen.cost >= WORTH_MENTIONING],
        best_moves=[
            (each, _coach_query(each)) for each in worst_first if each.chosen.cost < WORTH_MENTIONING
        ],
    )


def _waterfall(*, start: float, mistakes: float, total: int) -> list[Bar]:
    start = round(start, 1)
    mistakes = round(mistakes, 1) + 0.0  # Adding 0.0 turns -0.0 into 0.0.
    luck = round(total - start + mistakes, 1)  # What is left, so that the rounded figures still add up.
    scale = 100 / max(start, start + luck, total)

    def bar(label: str, figure: str, *, begins: float, ends: float) -> Bar:
        left, width = scale * min(begins, ends), scale * abs(ends - begins)
        return Bar(label=label, figure=figure, left=f"{left:.2f}", width=f"{width:.2f}", falls=ends < begins)

    return [
        bar("Expected at the start", f"{start:.1f}", begins=0, ends=start),
        bar("Luck", f"{luck:+.1f}".replace("-", "−"), begins=start, ends=start + luck),
        bar("Mistakes", f"−{mistakes:.1f}", begins=start + luck, ends=total),
        bar("Score", str(total), begins=0, ends=total),
    ]


def _coach_query(decision: Decision) -> str:
    position = decision.position
    query = {
        "dice": write_dice(decision.dice),
        "rolls_left": decision.rolls_left,
        "used": sorted(position.used),
        "upper": position.upper,
        "joker": position.joker,
        "variant": position.variant,
    }
    if position.yahtzee_scored:
        query["yahtzee_scored"] = "on"
    return urlencode(query, doseq=True)
