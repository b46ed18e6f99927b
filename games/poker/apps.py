from collections.abc import Callable, Mapping
from importlib import import_module

from django.conf import settings

from games.lobby import registry
from games.lobby.registry import Tool
from games.poker.engine.categories import Category
from games.poker.histories.files import MOST_STATELESS, MOST_UPLOADED


class Poker(registry.Game):
    default = True
    name = "games.poker"
    verbose_name = "Texas Hold'em"
    kinds = ["deal", "hunt", "showdown", "pots", "table", "hand"]
    short_name = "Hold'em"
    styles = ["css/poker.css", "css/equity.css", "css/tables.css", "css/study.css"]
    scripts = ["js/picker.js", "js/ranges.js", "js/tables.js", "js/upload.js"]

    keeper_class = "games.poker.keeper.Keeper"
    unlisted_kinds = ["hand"]
    upload_limits = {"poker:hands": MOST_UPLOADED, "api:read-histories": MOST_STATELESS}

    tools = [
        Tool(
            "Play Hold'em",
            "No-limit, against bots or with friends.",
            ["poker:tables", "poker:how"],
            short="Play",
        ),
        Tool(
            "Your hands",
            "Replay and study your hands, played here or imported.",
            [
                "poker:hands",
                "poker:hand",
                "poker:statistics",
                "poker:opponents",
                "poker:imports",
                "poker:import",
                "poker:export",
            ],
        ),
        Tool(
            "Deal to the river",
            "A whole table, from 2 to 23 players, dealt and judged.",
            ["poker:deal"],
            [10],
        ),
        Tool("Who won?", "Enter the cards from your own table, and settle the argument.", ["poker:showdown"]),
        Tool("Side pots", "A table all-in with different stacks, split exactly.", ["poker:pots"]),
        Tool("Settle up", "Who pays whom at the end of the evening.", ["poker:settle"]),
        Tool(
            "Pre-flop charts",
            "What the shark plays from each seat, and a drill.",
            ["poker:charts", "poker:drill"],
            short="Charts",
        ),
        Tool("Equity", "How often a hand or a range wins, exactly.", ["poker:equity", "poker:streets"]),
        Tool(
            "Deal until a hand wins", "How long until a straight flush takes the pot?", ["poker:hunt"], [10]
        ),
        Tool(
            "What beats what",
            "The hand rankings, their exact odds, and how kickers work.",
            ["poker:rankings"],
        ),
        Tool(
            "Is the shuffle fair?",
            "Put our shuffle to the test, beside a crooked one.",
            ["poker:shuffle"],
            short="Fair shuffle?",
        ),
    ]
    winning_hands = {category.slug: category.label for category in reversed(Category)}

    def ready(self) -> None:
        for module in settings.BOT_MODULES:
            import_module(module)

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        from games.poker.services import deals as services
        from games.poker.services import equity, tables

        return {
            "the hand ranker": lambda: services.deal_to_river(2),
            "the fast dealer": lambda: services.hunt(2, "pair"),
            "the equity calculator": equity.warm_up,
            "the bots": tables.warm_up,
            "the bulk shuffler": lambda: services.compare_shuffles(services.FEWEST_SHUFFLES),
        }
