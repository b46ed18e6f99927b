"""The date that a host's spreadsheet gives its night."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime

_DATE = re.compile(
    r"\b(\d{1,4}([-./])\d\d?\2\d{1,4}|\d\d? [A-Za-z]{3,9} 20\d\d|[A-Za-z]{3,9} \d\d?, 20\d\d)(?!\d)"
)
_DATE_FORMS = [
    *("%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d-%m-%Y", "%m-%d-%Y"),
    *("%d %b %Y", "%d %B %Y", "%b %d, %Y", "%B %d, %Y"),
]


def dates_in(rows: Sequence[Sequence[str]]) -> set[date]:
    """Every day that the first date in these rows could mean. `1/3/26` is two."""
    found = (_DATE.search(cell[:200]) for row in rows for cell in row)
    written, days = next((each[0] for each in found if each), ""), set()
    for form in _DATE_FORMS:
        for year in ("%Y",) if form.startswith("%Y") else ("%Y", "%y"):
            with suppress(ValueError):
                days.add(datetime.strptime(written, form.replace("%Y", year)).date())
    return days
