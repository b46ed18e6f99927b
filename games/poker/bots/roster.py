"""Every bot by name."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import cast

from games.kit.errors import InvalidInput, require_choice
from games.poker.bots import simple
from games.poker.bots.habits.notes import Notes
from games.poker.bots.memory import Player
from games.poker.bots.policy import Bot, Mix
from games.poker.bots.regular import regular
from games.poker.bots.sampled.regular import regular as regular_by_sampling
from games.poker.bots.shark.player import Shark, policy_for, shark
from games.poker.engine.hand.state import View
from games.poker.engine.variants import HOLDEM, Variant

Chooser = Callable[[View], str | Mapping[str, float]]

SHARK = "shark"
SPARRING = {
    "always-call": simple.always_call,
    "always-raise": simple.always_raise,
    "always-minimum-raise": simple.always_minimum_raise,
    "always-all-in": simple.always_all_in,
    "random": simple.at_random,
}
"""For the arena and the API. They are not offered at tables."""


def sharks_mix(view: View, notes: Mapping[int, Notes] | None = None) -> Mix:
    """With any notes on the other seats. It cannot solve two boards, so there it plays as `regular`."""
    require_plays(SHARK, view.variant)
    return regular_by_sampling(view) if view.second_board else policy_for(view, notes).of(view.cards)


_FIXED_SHARK = Bot("fixed-shark", "", choose=sharks_mix, for_all=shark, quick_for_all=True)

BOTS = {
    bot.name: bot
    for bot in [
        Bot.from_strategy("casual", "a loose beginner", simple.casual, simple.casual_by_sampling),
        Bot.from_strategy("regular", "a solid player", regular, regular_by_sampling),
        replace(_FIXED_SHARK, name=SHARK, about="learns your habits", new_player=Shark),
        _FIXED_SHARK,
        *(
            Bot.from_strategy(name, "", strategy, simple.without_looking(strategy))
            for name, strategy in SPARRING.items()
        ),
    ]
}
QUICK = ("casual", "regular")
"""These decide in a millisecond or two. Any other at a table may think for long."""
ONLY_HOLDEM = {SHARK, _FIXED_SHARK.name}
"""With every bot that is registered without saying otherwise."""
_RESERVED = ("me", "open", "nobody", "person", "friend")
"""These name other things that a seat can be given to."""


def register(
    name: str,
    function: Chooser | type[Player],
    about: str = "",
    *,
    omaha: bool = False,
) -> Bot:
    """Add a bot. Its function gives an action, or each action's chance. It may be a `Player` class instead.

    With `omaha` it is offered for that game too, where its view has four cards.
    """
    require_new_name(name)
    if isinstance(function, type) and issubclass(function, Player):
        BOTS[name] = Bot.from_class(name, about, function)
    else:
        BOTS[name] = Bot.from_function(name, about, cast(Chooser, function))
    if not omaha:
        ONLY_HOLDEM.add(name)
    return BOTS[name]


def require_new_name(name: str, taken: Collection[str] = ()) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_-]{0,19}", name) or name in (*BOTS, *_RESERVED, *taken):
        raise InvalidInput(
            f"A new bot needs an unused name of up to 20 small letters, digits or hyphens, not “{name}”."
        )


def plays(name: str, variant: Variant) -> bool:
    return variant is HOLDEM or name not in ONLY_HOLDEM


def require_plays(name: str, variant: Variant) -> None:
    if not plays(name, variant):
        message = f"The bot “{name}” plays only Hold'em. For {variant.label}, choose “casual” or “regular”."
        raise InvalidInput(message, field="variant")


def bot_named(name: str) -> Bot:
    return BOTS[require_choice(name, BOTS, field="name", what="bot")]


def table_bots() -> dict[str, str]:
    """The bots that a table offers, each with its label."""
    return {
        name: f"Bot: {name}, {bot.about}" if bot.about else f"Bot: {name}"
        for name, bot in BOTS.items()
        if name not in (*SPARRING, _FIXED_SHARK.name)
    }
