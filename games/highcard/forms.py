"""A setup as pages and the command line write it: text, under the options' own names."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import QueryDict

from games.highcard.engine.decks import NUMBERED, parse_deck, write_deck
from games.highcard.engine.game import MAX_PLAYERS
from games.highcard.engine.setup import Setup
from games.highcard.wording import OPTIONS
from games.kit.errors import require_between, require_choice
from games.lobby import forms
from games.lobby.forms import PlayerRow
from games.lobby.live.records import PEOPLE, PERSON

NUMBERS = {"face_down": "The cards face down", "max_rounds": "The most rounds"}
TWO_BOTS = [PlayerRow("A", "top"), PlayerRow("B", "top")]


class Preset(NamedTuple):
    name: str
    about: str
    fields: Mapping[str, Any]


PRESETS = {
    "highcard": Preset(
        "High Card", "The highest card takes the pot, and a tie leaves it.", {"deck": "standard"}
    ),
    "war": Preset(
        "Classic War",
        "Ties start wars, and cards won come round again.",
        {"deck": "standard", "ties": "war", "winnings": "hand"},
    ),
    "choose": Preset(
        "Choose Your Card",
        "See your hand, and outguess the other player.",
        {"deck": "1-20", "name": ["You", "Counter"], "who": [PERSON, "counter"], "people": "choose"},
    ),
}


def as_query(fields: Mapping[str, Any], prefix: str = "") -> QueryDict:
    query = QueryDict(mutable=True)
    for name, value in fields.items():
        query.setlist(prefix + name, [str(each) for each in (value if isinstance(value, list) else [value])])
    return query


def with_preset(sent: QueryDict, usual: str) -> QueryDict:
    """What was sent, over the preset that it names."""
    name = sent.get("preset", "" if "deck" in sent else usual)
    preset = PRESETS[require_choice(name, PRESETS, field="preset")].fields if name else {}
    return as_query({**preset, **dict(sent.lists()), "preset": name})


def players(sent: QueryDict, prefix: str = "") -> list[PlayerRow]:
    """A blank name becomes the seat's letter."""
    rows = forms.player_rows(sent, prefix, usual="top") or TWO_BOTS
    require_between(len(rows), 1, MAX_PLAYERS, field="names", what="The number of players")
    return [PlayerRow(name.strip() or chr(ord("A") + seat), who) for seat, (name, who) in enumerate(rows)]


def read_setup(sent: QueryDict, prefix: str = "", *, people: bool = False) -> Setup:
    options: dict[str, Any] = {name: value for name in OPTIONS if (value := sent.get(prefix + name))}
    for name, what in NUMBERS.items():
        options[name] = forms.number(sent, prefix + name, what)
    options["shuffle"] = (
        require_choice(options.get("shuffle", "yes"), ["yes", "no"], field="shuffle") == "yes"
    )
    deck, rows = sent.get(f"{prefix}deck", "").strip(), players(sent, prefix)
    strategies = ["top" if people and who in PEOPLE else who for _, who in rows]
    return Setup.of(
        parse_deck(deck) if deck else NUMBERED, [row.name for row in rows], strategies=strategies, **options
    )


def without_hidden(sent: QueryDict, prefix: str = "") -> QueryDict:
    """A form also sends the fields that it hides because they would have no effect."""
    shown = sent.copy()
    if sent.get(f"{prefix}ties") != "war":
        shown.pop(f"{prefix}face_down", None)
    if sent.get(f"{prefix}winnings") != "hand":
        shown.pop(f"{prefix}pickup", None)
    return shown


def write_setup(setup: Setup) -> dict[str, Any]:
    """The fields that `read_setup` reads back, less those that it would assume."""
    usual = Setup.of(ties=setup.rules.ties, winnings=setup.rules.winnings).options() | {
        "ties": "pot",
        "winnings": "pile",
    }
    fields = {name: value for name, value in setup.options().items() if value != usual.get(name)}
    fields["deck"] = write_deck(setup.deck)
    if not setup.shuffle:
        fields["shuffle"] = "no"
    if [fields.pop(name, None) for name in ("names", "strategies")] != [None, None]:
        fields |= {"name": list(setup.names), "who": list(setup.strategies)}
    return fields
