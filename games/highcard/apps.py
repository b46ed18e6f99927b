from collections.abc import Callable, Mapping

from games.lobby import registry
from games.lobby.registry import Tool


class HighCard(registry.Game):
    default = True
    name = "games.highcard"
    verbose_name = "High Card and War"
    short_name = "High Card"
    kinds = ["auto", "played"]
    styles = ["css/highcard.css"]

    tools = [
        Tool(
            "Set up a game",
            "High Card, Classic War or your own variation. Watch it, or play with friends.",
            ["highcard:setup", "highcard:game"],
        ),
        Tool(
            "Simulate",
            "Play a setup a million times. Who wins, and how often does it never end?",
            ["highcard:simulate"],
        ),
        Tool("Rules and variations", "How a round goes, and what each option changes.", ["highcard:rules"]),
    ]

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        from games.highcard.engine.setup import Setup
        from games.highcard.engine.simulation import play_on_kernel

        return {"the War simulator": lambda: play_on_kernel(Setup.of(), 0, 1, 1)}
