from collections.abc import Callable, Mapping

from games.lobby import registry
from games.lobby.registry import Tool


class Yahtzee(registry.Game):
    default = True
    name = "games.yahtzee"
    verbose_name = short_name = "Yahtzee"
    kinds = ["game", "scorepad", "roll"]
    styles = ["css/dice.css", "css/yahtzee.css"]
    admin_styles = ["css/dice.css"]
    keeps_scores = True
    scripts = ["js/yahtzee.js"]

    tools = [
        Tool(
            "Play Yahtzee",
            "Alone, with friends or against bots, with a review at the end.",
            ["yahtzee:setup"],
        ),
        Tool("Scorepad", "Real dice at a real table. We do the sums.", ["yahtzee:scorepad"]),
        Tool("Score a roll", "What five dice are worth in every box.", ["yahtzee:score"]),
        Tool("Ask the coach", "The best move in any position, exactly.", ["yahtzee:coach"]),
        Tool("Rules of Yahtzee", "The boxes, the bonuses and the jokers.", ["yahtzee:rules"]),
    ]

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        from games.yahtzee.engine import scoring, solver

        return {"the Yahtzee coach": lambda: [solver.solution(joker) for joker in scoring.JOKERS]}
