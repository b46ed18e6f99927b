"""The formats that can be imported.

To add one:

1. Write a module here that defines a `Format`. `base.py` says what that must supply. Most sites need only to
   fill a `Transcript`, as `winamax` does.
2. List it in `FORMATS`, below.
3. For a new site, add its name to `history.SITE_NAMES` and to the API's `HistoryOut.format`.
"""

from games.poker.histories.formats import (
    ignition,
    ipoker,
    pacific,
    partypoker,
    phh,
    pokernow,
    pokerstars,
    winamax,
    wpn,
    wpn_until_2019,
)
from games.poker.histories.formats.base import Format

FORMATS: list[Format] = [
    pokerstars.TEXT,
    phh.TOML,
    pokernow.LOG,
    pokernow.JSON,
    wpn.TEXT,
    wpn_until_2019.TEXT,
    ignition.TEXT,
    winamax.TEXT,
    ipoker.XML,
    pacific.TEXT,
    partypoker.TEXT,
]
