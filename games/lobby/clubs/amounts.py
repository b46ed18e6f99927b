"""Writing the hundredths that clubs store."""

from collections.abc import Iterable
from decimal import Decimal

from games.kit.money import write_amount


def decimals_needed(amounts: Iterable[int | None]) -> int:
    """2 if any of them has cents, so that a column lines up, and otherwise 0."""
    return 2 if any(amount and amount % 100 for amount in amounts) else 0


def write(hundredths: int, decimals: int | None = None) -> str:
    """With no `decimals`, it has decimals only if it needs them."""
    if decimals is None:
        decimals = decimals_needed([hundredths])
    return write_amount(round(Decimal(hundredths).scaleb(decimals - 2)), decimals)


def write_signed(hundredths: int, decimals: int | None = None) -> str:
    written = write(hundredths, decimals)
    return f"+{written}" if hundredths > 0 and written.strip("0.") else written


def as_number(hundredths: int | None) -> Decimal | None:
    """For a spreadsheet."""
    return None if hundredths is None else Decimal(hundredths).scaleb(-2)
