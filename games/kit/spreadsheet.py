"""CSV that a spreadsheet opens safely."""

import csv
import io
from collections.abc import Iterable

_FORMULA_STARTS = tuple("=+-@\t\r＝＋－＠")


def to_csv(rows: Iterable[Iterable[object]]) -> str:
    """Text that would run as a formula gets an apostrophe before it. Numbers stay numbers."""
    sheet = io.StringIO()
    csv.writer(sheet).writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA_STARTS) else cell
            for cell in row
        ]
        for row in rows
    )
    return sheet.getvalue()
