"""A setup, as saved games and simulations hold it."""

from games.highcard.engine.rules import Rules
from games.highcard.engine.setup import Setup
from games.highcard.records import LiveSetup
from games.lobby.records import Json


def write_setup(setup: Setup) -> Json:
    """A rule that has no effect in this setup is left out."""
    rules = setup.rules
    stored = {
        "deck": list(setup.deck),
        "shuffle": setup.shuffle,
        "names": list(setup.names),
        "strategies": list(setup.strategies),
        "extra_cards": rules.extra_cards,
        "ties": rules.ties,
        "face_down": rules.face_down,
        "leftover": rules.leftover,
        "winnings": rules.winnings,
        "pickup": rules.pickup,
        "compare": rules.compare,
        "scoring": rules.scoring,
        "end": rules.end,
        "max_rounds": rules.max_rounds,
    }
    return {key: value for key, value in stored.items() if value is not None}


def read_setup(stored: Json) -> Setup:
    """The server's limits are not checked, so that a tighter one never shuts an old game."""
    return Setup(
        deck=tuple(stored["deck"]),
        names=tuple(stored["names"]),
        shuffle=stored["shuffle"],
        strategies=tuple(stored["strategies"]),
        rules=Rules(
            extra_cards=stored["extra_cards"],
            ties=stored["ties"],
            face_down=stored.get("face_down"),
            leftover=stored["leftover"],
            winnings=stored["winnings"],
            pickup=stored.get("pickup"),
            compare=stored["compare"],
            scoring=stored["scoring"],
            end=stored["end"],
            max_rounds=stored.get("max_rounds"),
        ),
    )


def write_live_setup(live: LiveSetup) -> Json:
    return {**write_setup(live.setup), "choosing": live.choosing}


def read_live_setup(stored: Json) -> LiveSetup:
    return LiveSetup(read_setup(stored), choosing=stored["choosing"])
