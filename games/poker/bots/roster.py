"""Every bot by name."""

import re
from collections.abc import Callable, Mapping

from games.kit.errors import InvalidInput, require_choice
from games.poker.bots import simple
from games.poker.bots.policy import Bot
from games.poker.bots.regular import regular
from games.poker.bots.shark.player import shark
from games.poker.engine.play import View

SPARRING = {
    "always-call": simple.always_call,
    "always-raise": simple.always_raise,
    "always-minimum-raise": simple.always_minimum_raise,
    "always-all-in": simple.always_all_in,
    "random": simple.at_random,
}
"""For the arena and the API. They are not offered at tables."""

BOTS = {
    bot.name: bot
    for bot in [
        Bot.from_strategy("casual", "a loose beginner", simple.casual),
        Bot.from_strategy("regular", "a solid player", regular),
        Bot.from_strategy("shark", "hard to exploit", shark),
        *(Bot.from_strategy(name, "", strategy) for name, strategy in SPARRING.items()),
    ]
}
QUICK = ("casual", "regular")
"""These decide in a millisecond or two. Any other at a table may think for long."""


def register(name: str, function: Callable[[View], str | Mapping[str, float]], about: str = "") -> Bot:
    """Add a bot. Its function gives an action, or each action's chance."""
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,19}", name) or name in (
        *BOTS,
        "me",
        "open",
        "nobody",
        "person",
        "friend",
    ):
        raise InvalidInput(
            f"A new bot needs an unused name of up to 20 small letters, digits or hyphens, not “{name}”."
        )
    BOTS[name] = Bot.from_function(name, about, function)
    return BOTS[name]


def bot_named(name: str) -> Bot:
    return BOTS[require_choice(name, BOTS, field="name", what="bot")]


def table_bots() -> dict[str, str]:
    return {
        name: f"Bot: {name}" + f", {bot.about}" * bool(bot.about)
        for name, bot in BOTS.items()
        if name not in SPARRING
    }
