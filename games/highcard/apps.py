from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from games.lobby import registry
from games.lobby.registry import Group, Tool

if TYPE_CHECKING:
    from games.lobby.parts import GameParts


class HighCard(registry.Game):
    default = True
    name = "games.highcard"
    verbose_name = "High Card and War"
    short_name = "High Card"
    tint = "red"
    format_version = 1
    kinds = ["auto", "played"]
    styles = ["highcard/places.css", "highcard/arena.css", "highcard/highcard.css"]

    tools = [
        Tool(
            "Play High Card or War",
            "High Card, Classic War or your own variation. Watch it, or play with friends.",
            ["highcard:setup", "highcard:game"],
            short="Set up a game",
            group=Group.PLAY,
            icon="cards",
        ),
        Tool(
            "Simulate",
            "Who wins a million games, and how many never end?",
            ["highcard:simulate"],
            group=Group.STUDY,
            icon="bars",
            needs="the War simulator",
        ),
        Tool(
            "Rules of High Card and War",
            "How a round goes, and what each option changes.",
            ["highcard:rules"],
            short="Rules",
            group=Group.PLAY,
            icon="book",
        ),
    ]

    def load_parts(self) -> "GameParts":
        from games.highcard.parts import PARTS

        return PARTS

    @property
    def warm_ups(self) -> Mapping[str, Callable[[], object]]:
        from games.highcard.engine.setup import Setup
        from games.highcard.engine.simulation import play_on_kernel

        return {"the War simulator": lambda: play_on_kernel(Setup.of(), seed=0, first=1, count=1)}
