from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from games.lobby import registry
from games.lobby.registry import Group, Tool

if TYPE_CHECKING:
    from games.lobby.parts import GameParts


class Yahtzee(registry.Game):
    default = True
    name = "games.yahtzee"
    verbose_name = short_name = "Yahtzee"
    tint = "blue"
    format_version = 1
    kinds = ["game", "scorepad", "roll"]
    styles = [
        "yahtzee/dice.css",
        "yahtzee/yahtzee.css",
        "yahtzee/scorecard.css",
        "yahtzee/play.css",
        "yahtzee/pad.css",
    ]
    admin_styles = ["yahtzee/dice.css"]
    scripts = ["yahtzee/yahtzee.js", "yahtzee/pad.js"]

    tools = [
        Tool(
            "Play Yahtzee or Yatzy",
            "Alone, with friends or against bots, with a review at the end.",
            ["yahtzee:setup"],
            short="Set up a game",
            group=Group.PLAY,
            icon="die",
        ),
        Tool(
            "Scorepad",
            "For real dice: we do the sums, or you print a card.",
            ["yahtzee:scorepad", "yahtzee:blank-card"],
            icon="pad",
        ),
        Tool("Score a roll", "What five dice are worth in every box.", ["yahtzee:score"], icon="die"),
        Tool(
            "Ask the coach",
            "The best move in any position, for points or for a target.",
            ["yahtzee:coach"],
            group=Group.STUDY,
            icon="bulb",
            needs="the Yahtzee champion",
        ),
        Tool(
            "Wins and best scores",
            "How each of you has done, and head to head.",
            ["yahtzee:scores"],
            group=Group.STUDY,
            icon="podium",
        ),
        Tool(
            "Rules of Yahtzee",
            "The boxes, the bonuses and the jokers.",
            ["yahtzee:rules"],
            short="Rules",
            group=Group.PLAY,
            icon="book",
        ),
    ]

    def load_parts(self) -> "GameParts":
        from games.yahtzee.parts import PARTS

        return PARTS

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        from games.yahtzee.engine import Position, advise, perfect, solver
        from games.yahtzee.engine.variants import ALL_RULES, YAHTZEE

        last_turn = Position.of(list(YAHTZEE.boxes)[:-1])
        return {
            "the Yahtzee coach": lambda: [solver.solution(rules) for rules in ALL_RULES],
            "the Yahtzee champion": lambda: (
                advise((1,) * 5, 0, last_turn, need=1),
                perfect.distribution(last_turn),
            ),
        }
