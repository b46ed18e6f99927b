"""Rows that come from a spreadsheet, and CSV that one opens safely."""

import csv
import io
import re
from collections.abc import Iterable
from typing import IO

from games.kit.errors import InvalidInput
from games.kit.text_files import NotText, open_text, peek

MOST_ROWS = 5000
HEADINGS_WITHIN = 10
"""Rows. Those above them may be a title."""
_IS_A_ROW = re.compile(r'(?!"?sep=|```)[\s,;]*+.')
_DELIMITERS = {"\t": re.compile("\t"), ";": re.compile(";"), ",": re.compile(r",(?!\d)|(?<!\d),")}
_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """The rows as CSV. Text that would run as a formula gets an apostrophe before it."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(map(_defused, row) for row in rows)
    return sheet.getvalue()


def _defused(cell: object) -> object:
    if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS):
        return f"'{cell}"
    return cell


def read_file(data: IO[bytes]) -> list[list[str]]:
    """The rows of a small CSV file."""
    if peek(data).startswith(b"PK\x03\x04"):
        raise InvalidInput("This is a workbook or a zip. Save the sheet as CSV.", field="file")
    if isinstance(text := open_text(data), NotText):
        raise InvalidInput(text.reason, field="file")
    return read_rows(text.read())


def read_rows(text: str) -> list[list[str]]:
    """The rows that are not blank, from cells that were copied, or saved as CSV in any country."""
    lines = [line for line in io.StringIO(text.lstrip("\ufeff"), newline=None) if _IS_A_ROW.match(line)]
    if len(lines) > MOST_ROWS:
        raise InvalidInput(f"That is over the limit of {MOST_ROWS:,} rows.", code="too_long")
    # csv.Sniffer takes the comma in 1,200 or 12,50 for a delimiter.
    delimiter = max(_DELIMITERS, key=lambda each: len(list(filter(_DELIMITERS[each].search, lines))))
    try:
        rows = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
        return [[cell.strip() for cell in row] for row in rows]
    except csv.Error:
        raise InvalidInput("That cannot be read as the rows of a spreadsheet.") from None


def heading_key(cell: str) -> str:
    """The same for `buy_in`, `Buy-in` and `BUY IN`."""
    return re.sub("[^a-z]", "", cell.lower())


def is_total(cell: str) -> bool:
    """Whether it names a row of sums."""
    return cell.lower().rstrip(":") in ("total", "totals", "grand total", "sum")
