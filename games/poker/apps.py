from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TYPE_CHECKING

from django.conf import settings

from games.lobby import registry
from games.lobby.registry import Group, Tool
from games.poker.engine.ranking.categories import Category
from games.poker.histories.files import MOST_STATELESS, MOST_UPLOADED

if TYPE_CHECKING:
    from games.lobby.parts import GameParts


class Poker(registry.Game):
    default = True
    name = "games.poker"
    verbose_name = "Poker"
    format_version = 1
    kinds = ["deal", "hunt", "showdown", "pots", "table", "hand", "tournament", "clock"]
    short_name = "Poker"
    styles = [
        "poker/poker.css",
        "poker/equity.css",
        "poker/oval.css",
        "poker/hole.css",
        "poker/seating.css",
        "poker/tables.css",
        "poker/controls.css",
        "poker/tournaments.css",
        "poker/clock.css",
        "poker/pots.css",
        "poker/study.css",
        "poker/coach.css",
        "poker/solver.css",
    ]
    scripts = [
        "poker/picker.js",
        "poker/answers.js",
        "poker/pots.js",
        "poker/ranges.js",
        "poker/betting.js",
        "poker/oval.js",
        "poker/tournaments.js",
        "poker/upload.js",
    ]

    unlisted_kinds = ["hand"]
    upload_limits = {"poker:hands": MOST_UPLOADED, "api:read-histories": MOST_STATELESS}

    tools = [
        Tool(
            "Play poker",
            "Hold'em or Omaha, against bots or with friends, by your house rules.",
            ["poker:tables"],
            short="Set up a table",
            group=Group.PLAY,
            icon="chip",
        ),
        Tool(
            "Tournaments",
            "For 2 to 200 players, with timed levels, rebuys and prizes.",
            ["poker:tournaments", "poker:structure"],
            group=Group.PLAY,
            icon="cup",
        ),
        Tool(
            "Rules of poker",
            "The deal, the betting and the showdown.",
            ["poker:how"],
            short="Rules",
            group=Group.PLAY,
            icon="book",
        ),
        Tool(
            "Your hands",
            "Played here or imported: replays, statistics, leaks and opponents.",
            [
                "poker:hands",
                "poker:hand",
                "poker:statistics",
                "poker:opponents",
                "poker:player-note",
                "poker:leaks",
                "poker:leak",
                "poker:leak-drill",
                "poker:review",
                "poker:imports",
                "poker:import",
                "poker:export",
            ],
            group=Group.STUDY,
            icon="trend",
            needs="the bots",
        ),
        Tool(
            "Deal to the river",
            "A whole table of Hold'em or Omaha, dealt and judged.",
            ["poker:deal"],
            [10],
            icon="cards",
            needs="the hand ranker",
        ),
        Tool(
            "Who won?",
            "Enter the cards from your own table, and settle the argument.",
            ["poker:showdown"],
            icon="podium",
            needs="the hand ranker",
        ),
        Tool(
            "Side pots",
            "A table all-in with different stacks, split exactly.",
            ["poker:pots"],
            icon="stacks",
            needs="the hand ranker",
        ),
        Tool("Settle up", "Who pays whom at the end of the evening.", ["poker:settle"], icon="swap"),
        Tool(
            "Blind clock",
            "For real tables: on the television, and run from a phone.",
            ["poker:clock"],
            icon="clock",
        ),
        Tool(
            "Prize deal",
            "What each stack is worth in prizes, by ICM and by chips.",
            ["poker:icm"],
            icon="pie",
        ),
        Tool(
            "Pre-flop charts",
            "What the shark plays from each seat, and a drill. Hold'em only.",
            ["poker:charts", "poker:drill"],
            group=Group.STUDY,
            icon="grid",
            needs="the bots",
        ),
        Tool(
            "Solver",
            "Solve a heads-up Hold'em spot, and play against the solution.",
            ["poker:solver", "poker:solver-play", "poker:solution", "poker:solution-play"],
            group=Group.STUDY,
            icon="tree",
            needs="the solver",
        ),
        Tool(
            "Equity",
            "How often a hand or a range wins, exactly.",
            ["poker:equity", "poker:streets"],
            icon="percent",
            needs="the equity calculator",
        ),
        Tool(
            "Deal until a hand wins",
            "How long until a straight flush takes the pot? Hold'em only.",
            ["poker:hunt"],
            [10],
            icon="target",
            needs="the fast dealer",
        ),
        Tool(
            "What beats what",
            "The hand rankings, their exact odds, and how kickers work.",
            ["poker:rankings"],
            group=Group.STUDY,
            icon="bars",
            needs="the hand ranker",
        ),
        Tool(
            "Is the shuffle fair?",
            "Put our shuffle to the test, beside a crooked one.",
            ["poker:shuffle"],
            group=Group.STUDY,
            icon="shuffle",
            needs="the bulk shuffler",
        ),
    ]
    winning_hands = {category.slug: category.label for category in reversed(Category)}

    def ready(self) -> None:
        for module in settings.BOT_MODULES:
            try:
                import_module(module)
            except ModuleNotFoundError as error:
                raise SystemExit(
                    f"CARDSITE_BOTS names “{module}”, which cannot be imported: {error}. "
                    "Give the module's name, without .py, and put its folder in PYTHONPATH."
                ) from None

    def load_parts(self) -> "GameParts":
        from games.poker.parts import PARTS

        return PARTS

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        from games.poker.services import deals as services
        from games.poker.services import equity, tables
        from games.poker.services.solver import solving

        return {
            "the hand ranker": lambda: services.deal_to_river(2),
            "the fast dealer": lambda: services.hunt(2, "pair"),
            "the bulk shuffler": lambda: services.compare_shuffles(services.FEWEST_SHUFFLES),
            "the equity calculator": equity.warm_up,
            "the solver": solving.warm_up,
            "the bots": tables.warm_up,
        }
