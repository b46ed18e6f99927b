"""Setups with a name, which an address can ask for in place of every field."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django.http import QueryDict

from games.kit.errors import require_choice
from games.lobby.live.records import PERSON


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
        {"deck": "1-20", "name": ["", "Counter"], "who": [PERSON, "counter"], "people": "choose"},
    ),
}


def as_query(fields: Mapping[str, Any]) -> QueryDict:
    """The fields as a page would send them. A list is a field that is repeated."""
    query = QueryDict(mutable=True)
    for name, value in fields.items():
        values = value if isinstance(value, list) else [value]
        query.setlist(name, [str(each) for each in values])
    return query


def with_preset(sent: QueryDict, *, usual: str = "") -> QueryDict:
    """What was sent, laid over the preset that it names. With no preset and no deck, that is `usual`."""
    name = sent.get("preset", "" if "deck" in sent else usual)
    preset = PRESETS[require_choice(name, PRESETS, field="preset")].fields if name else {}
    return as_query({**preset, **dict(sent.lists()), "preset": name})
