"""Money as people type it. It is never a float."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from games.kit.errors import InvalidInput
from games.kit.notation import plain_text
from games.kit.words import quote

MOST_TERMS = 50
_CURRENCIES = "$€£¥₹ "
_DASHES = str.maketrans("−–—", "---")
_AMOUNT = re.compile(
    r"(?P<whole>[0-9]{0,15}|[1-9][0-9]{0,2}(?P<group>[, .'])[0-9]{3}(?:(?P=group)[0-9]{3}){0,3})"
    r"(?:[.,](?P<cents>[0-9]{1,2}))?(?P<thousands>k?)"
)


def parse_money(text: str, *, field: str, what: str) -> Decimal:
    """The amount in `12.50`, `12,50`, `$1,200`, `1 200 €` or `1.5k`."""
    found = _AMOUNT.fullmatch(plain_text(text).lower().strip(_CURRENCIES))
    # 1.250 may be thousands or a slip, so a full stop groups only where nothing else can be meant.
    if not found or not (found["whole"] or found["cents"]) or re.fullmatch(r"\d+\.\d{3}", found[0]):
        message = f"{what} must be an amount such as 150 or 12.50, not {quote(text)}."
        raise InvalidInput(message, code="invalid_amount", field=field)
    whole = re.sub("[^0-9]", "", found["whole"]) or "0"
    amount = Decimal(f"{whole}.{found['cents']}" if found["cents"] else whole)
    return Decimal(int(amount * 1000)) if found["thousands"] else amount


def parse_net(text: str, *, field: str, what: str) -> Decimal:
    """A gain or a loss: `+12.50`, `-$20`, an accountant's `(20.00)`, or a sum such as `47.50 - 20`."""
    plain = plain_text(text).translate(_DASHES)
    if plain.startswith("(") and plain.endswith(")"):
        plain = f"-{plain[1:-1]}"
    first, *rest = re.split(r"([+-])", plain, maxsplit=MOST_TERMS)
    terms = list(zip(rest[::2], rest[1::2], strict=True))
    if first.strip(_CURRENCIES) or not terms:
        terms.append(("+", first))
    try:
        amounts = [(sign, parse_money(term, field=field, what=what)) for sign, term in terms]
    except InvalidInput as error:
        message = f"{what} must be an amount such as 150, −20 or 12.50, not {quote(text)}."
        raise InvalidInput(message, code=error.code, field=field) from None
    return sum((amount if sign == "+" else -amount for sign, amount in amounts), Decimal())


def split_amounts(text: str) -> list[str]:
    """Prizes or payouts as people type them: `50, 30, 20`, `50/30/20`, `50% 30% 20%`, or one to a line.

    With nothing else between them, commas part falling amounts, so `500,300` is two and `1,200` is one.
    """
    parts = [part for part in re.split(r",\s|[\s;/%]", f"{text} ") if part.strip(",$€£")]
    if len(parts) == 1 and re.fullmatch(r"[1-9][0-9.]{0,15}(,[1-9][0-9.]{0,15})+", parts[0]):
        pieces = parts[0].split(",")
        wholes = [int(piece.partition(".")[0]) for piece in pieces]
        if wholes == sorted(wholes, reverse=True):
            return pieces
    return [part.lstrip(",") for part in parts]


def places_for(amounts: Iterable[Decimal]) -> int:
    """2 if any was typed with decimals, even as 1.00, and otherwise 0."""
    return 2 if any(int(amount.as_tuple().exponent) < 0 for amount in amounts) else 0


class BigBlinds(NamedTuple):
    """In place of a number of decimals, for amounts that are written as so many big blinds."""

    size: int


Decimals = int | BigBlinds


def write_amount(units: int, places: Decimals = 0) -> str:
    """An amount that is held in its smallest unit."""
    if isinstance(places, BigBlinds):
        blinds = f"{units / places.size:,.2f}".rstrip("0").removesuffix(".")
        return f"{blinds}\u00a0bb".replace("-", "−")
    return f"{Decimal(units).scaleb(-places):,.{places}f}".replace("-", "−")


def share_out(total: int, weights: Sequence[float | Decimal]) -> list[int]:
    """Whole shares that add up to the total. Odd units go to the nearest to them, and then in order."""
    parts = [Fraction(weight) for weight in weights]
    whole = sum(parts) or 1
    exact = [total * part / whole for part in parts]
    shares = [int(share) for share in exact]
    nearest = sorted(range(len(shares)), key=lambda number: shares[number] - exact[number])
    for number in nearest[: total - sum(shares)]:
        shares[number] += 1
    return shares
