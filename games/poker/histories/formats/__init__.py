"""The formats that can be imported, with a package for each site.

To add one:

1. Make a package here that defines a `Format`. `base.py` says what that must supply, and `phh` is an example.
2. List it in `FORMATS`, below.
3. For a new site, add its name to `history.SITE_NAMES` and to the API's `HistoryOut.format`.
"""

from games.poker.histories.formats import phh, pokernow, pokerstars
from games.poker.histories.formats.base import Format

FORMATS: list[Format] = [pokerstars.TEXT, phh.TOML, pokernow.LOG, pokernow.JSON]
