"""Money as people type it. It is never a float."""

import re
from collections.abc import Iterable
from decimal import Decimal

from games.kit.errors import InvalidInput
from games.kit.notation import plain_text
from games.kit.words import quote

_AMOUNT = re.compile(
    r"(?P<whole>[0-9]{0,15}|[1-9][0-9]{0,2}(?P<group>[, .'])[0-9]{3}(?:(?P=group)[0-9]{3}){0,3})"
    r"(?:[.,](?P<cents>[0-9]{1,2}))?(?P<thousands>k?)"
)


def parse_money(text: str, *, field: str, what: str) -> Decimal:
    """The amount in `12.50`, `12,50`, `$1,200`, `1 200 €` or `1.5k`."""
    found = _AMOUNT.fullmatch(plain_text(text).lower().strip("$€£¥₹ "))
    # 1.250 may be thousands or a slip, so a full stop groups only where nothing else can be meant.
    if not found or not (found["whole"] or found["cents"]) or re.fullmatch(r"\d+\.\d{3}", found[0]):
        message = f"{what} must be an amount such as 150 or 12.50, not {quote(text)}."
        raise InvalidInput(message, code="invalid_amount", field=field)
    amount = Decimal(f"{re.sub('[^0-9]', '', found['whole']) or 0}.{found['cents'] or 0}")
    return amount * 1000 if found["thousands"] else amount


def places_for(amounts: Iterable[Decimal]) -> int:
    """2 if any has cents, and otherwise 0."""
    return 2 if any(amount % 1 for amount in amounts) else 0


def write_amount(units: int, places: int = 0) -> str:
    """An amount that is held in its smallest unit."""
    return f"{Decimal(units).scaleb(-places):,.{places}f}".replace("-", "−")
