"""Amounts in histories. Readers work in hundredths, and nothing is ever added across units."""

import re
from functools import lru_cache

from games.kit.money import write_amount
from games.kit.words import quote
from games.poker.histories.history import Unreadable

# The units that are no currency. These values are stored.
PLAY = "play"
TOURNAMENT = "tournament"
UNSTATED = "chips"
HERE = "here"
CHIPS = {
    HERE: "Play chips here",
    PLAY: "Play money",
    TOURNAMENT: "Tournament chips",
    UNSTATED: "Chips, no currency",
}
SYMBOLS = {"USD": "$", "EUR": "€", "GBP": "£", "INR": "₹", "CNY": "¥"}
CURRENCIES = {symbol: code for code, symbol in SYMBOLS.items()} | {"Rs.": "INR", "￥": "CNY", "C$": "CAD"}

SIGN = r"(?:[$€£₹¥￥]|Rs\. ?|C\$)"
AMOUNT = rf"{SIGN}?[0-9](?:[0-9,.]*[0-9])?"
_PARTS = re.compile(
    rf"{SIGN}?([0-9]{{1,13}}|[0-9]{{1,3}}(?:,[0-9]{{2,3}}){{0,3}},[0-9]{{3}})(?:\.([0-9]{{1,2}})0*)?"
)


@lru_cache(maxsize=4096)
def hundredths(text: str) -> int:
    """An amount as a site writes it, such as `$1,200.50`, in hundredths."""
    if not (found := _PARTS.fullmatch(text)):
        raise Unreadable(f"{quote(text)} is not an amount such as 1,200 or 0.25.")
    return int(found[1].replace(",", "")) * 100 + int((found[2] or "").ljust(2, "0"))


def write_money(amount: int, unit: str = UNSTATED, *, signed: bool = False) -> str:
    """An amount in hundredths as text, with its currency. With `signed`, a gain gets a plus."""
    sign = ""
    if amount < 0:
        sign = "−"
    elif amount > 0 and signed:
        sign = "+"
    size = abs(amount)
    if unit in CHIPS:
        return sign + (write_amount(size, 2) if size % 100 else write_amount(size // 100))
    if unit in SYMBOLS:
        return f"{sign}{SYMBOLS[unit]}{write_amount(size, 2)}"
    return f"{sign}{write_amount(size, 2)} {unit}"


def unit_name(unit: str) -> str:
    return CHIPS.get(unit, unit)
