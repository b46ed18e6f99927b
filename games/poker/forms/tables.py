"""Opening a table, changing its rules, and moving at one."""

import re
from dataclasses import replace
from typing import NamedTuple

from games.kit.errors import InvalidInput, require_between
from games.kit.money import parse_money
from games.kit.notation import parse_number
from games.kit.words import quote
from games.lobby.web.forms import Flag, PageForm, Text, WholeNumber
from games.poker.engine.table.config import TableConfig

USUAL_LEVEL_HANDS = 10
_USUAL = TableConfig()
_AMOUNTS = {
    "small_blind": "The small blind",
    "big_blind": "The big blind",
    "buy_in": "The buy-in",
    "least_buy_in": "The least buy-in",
    "most_buy_in": "The most buy-in",
    "ante": "The ante",
    "bomb_pot": "The bomb pot",
}
_FOR_CASH_GAMES = ("least_buy_in", "most_buy_in", "straddle", "run_it_twice", "bomb_pot", "bomb_pot_every")


class Preset(NamedTuple):
    name: str
    about: str
    config: TableConfig


PRESETS = {
    "holdem": Preset("Hold'em", "No limit, with blinds of 5 and 10.", _USUAL),
    "omaha": Preset("Omaha", "Four cards each, and pot limit.", TableConfig(variant="omaha")),
    "home": Preset(
        "Home game",
        "0.10/0.20, with straddles, bomb pots and running it twice.",
        TableConfig(
            decimals=2,
            small_blind=10,
            big_blind=20,
            buy_in=2000,
            least_buy_in=1000,
            most_buy_in=4000,
            clock=30,
            time_bank=60,
            straddle=True,
            run_it_twice=True,
            bomb_pot_every=20,
            rabbit_hunting=True,
        ),
    ),
    "sit_and_go": Preset(
        "Sit-and-go", "The blinds rise until one has it all.", TableConfig(level_hands=USUAL_LEVEL_HANDS)
    ),
}


def has_cents(text: str) -> bool:
    return bool(re.search(r"[.,]\d\d?\s*[$€£]?\s*$", text))


def read_amount(text: str, decimals: int, *, field: str, what: str) -> int:
    """An amount as it is typed at a table, in the table's smallest unit."""
    if decimals:
        return int(parse_money(text, field=field, what=what).scaleb(decimals))
    if has_cents(text):
        raise InvalidInput(f"This table plays in whole chips, so it cannot take {quote(text)}.", field=field)
    return parse_number(text, field=field, what=what)


def fields_for(config: TableConfig) -> dict[str, object]:
    """What `TableForm` reads back as this config."""

    def amount(units: int) -> str:
        return config.write(units) if units else ""

    return {
        "format": "sit_and_go" if config.level_hands else "cash",
        "level_hands": config.level_hands or USUAL_LEVEL_HANDS,
        "variant": config.variant,
        "limit": config.limit or "",
        "small_blind": config.write(config.small_blind),
        "big_blind": config.write(config.big_blind),
        "buy_in": config.write(config.buy_in),
        "least_buy_in": amount(config.least_buy_in),
        "most_buy_in": amount(config.most_buy_in),
        "ante": amount(config.ante or config.big_blind_ante),
        "ante_from": "big_blind" if config.big_blind_ante and not config.ante else "all",
        "clock": config.clock or "",
        "time_bank": config.time_bank or "",
        "straddle": config.straddle,
        "run_it_twice": config.run_it_twice,
        "rabbit_hunting": config.rabbit_hunting,
        "bomb_pot": amount(config.bomb_pot),
        "bomb_pot_every": config.bomb_pot_every or "",
        "bomb_pot_boards": str(config.bomb_pot_boards),
    }


class TableForm(PageForm):
    format = Text()
    level_hands = Text()
    variant = Text(default="holdem")
    limit = Text()
    small_blind = Text()
    big_blind = Text()
    buy_in = Text()
    least_buy_in = Text()
    most_buy_in = Text()
    ante = Text()
    ante_from = Text()
    clock = WholeNumber("The clock", default=0)
    time_bank = WholeNumber("The time bank", default=0)
    straddle = Flag()
    run_it_twice = Flag()
    rabbit_hunting = Flag()
    bomb_pot = Text()
    bomb_pot_every = WholeNumber("The hands between bomb pots", default=0)
    bomb_pot_boards = WholeNumber("A bomb pot's boards", default=1)

    def config(self, seats: int) -> TableConfig:
        """For a new table. It plays in cents if any amount is typed with them."""
        decimals = 2 if any(has_cents(self.value(name)) for name in _AMOUNTS) else 0
        unit = 10**decimals
        usual = TableConfig(
            seats=seats,
            level_hands=self._level_hands(),
            decimals=decimals,
            small_blind=_USUAL.small_blind * unit,
            big_blind=_USUAL.big_blind * unit,
            buy_in=_USUAL.buy_in * unit,
        )
        return self.changed(usual)

    def changed(self, old: TableConfig) -> TableConfig:
        """The rules that were sent. Blinds and a buy-in that are left blank stay as they were."""
        values = dict(self.checked())
        if old.level_hands:  # The page hides these, and still sends them.
            values |= {name: "" if name in _AMOUNTS else getattr(_USUAL, name) for name in _FOR_CASH_GAMES}
        amounts = {
            name: read_amount(values[name].strip(), old.decimals, field=name, what=what)
            for name, what in _AMOUNTS.items()
            if values[name].strip()
        }
        ante = amounts.get("ante", 0)
        antes = (0, ante) if values["ante_from"] == "big_blind" else (ante, 0)
        if old.level_hands and "ante" not in self.data:
            antes = old.ante, old.big_blind_ante
        return replace(
            old,
            variant=values["variant"],
            limit=values["limit"] or None,
            small_blind=amounts.get("small_blind", old.small_blind),
            big_blind=amounts.get("big_blind", old.big_blind),
            buy_in=amounts.get("buy_in", old.buy_in),
            least_buy_in=amounts.get("least_buy_in", 0),
            most_buy_in=amounts.get("most_buy_in", 0),
            ante=antes[0],
            big_blind_ante=antes[1],
            clock=values["clock"],
            time_bank=values["time_bank"],
            straddle=values["straddle"],
            run_it_twice=values["run_it_twice"],
            rabbit_hunting=values["rabbit_hunting"],
            bomb_pot=amounts.get("bomb_pot", 0),
            bomb_pot_every=values["bomb_pot_every"],
            bomb_pot_boards=values["bomb_pot_boards"],
        )

    def _level_hands(self) -> int:
        """0 in a cash game, whose form sends the field though it hides it."""
        if self.value("format") != "sit_and_go":
            return 0
        what = "The hands at each level"
        hands = WholeNumber(what, default=USUAL_LEVEL_HANDS).read(self.value("level_hands"), "level_hands")
        return require_between(hands or 0, 1, 1000, field="level_hands", what=what)


class MoveForm(PageForm):
    """A request, or else a bet: a button's `action`, or a typed `amount` to raise to."""

    request = Text()
    hand = WholeNumber("The hand")
    price = WholeNumber("The amount to call", default=0)
    show_cards = Text()
    """A button for one card, or for all."""
    action = Text()
    amount = Text()
    cents = Flag()
    """Sent with an `amount` that is typed at a table that plays in cents."""

    def typed_amount(self) -> int:
        decimals = 2 if self.value("cents") else 0
        return read_amount(self.value("amount").strip(), decimals, field="amount", what="The amount")

    def typed_buy_in(self) -> int:
        if amount := self.typed_amount():
            return amount
        raise InvalidInput("A buy-in must be more than nothing.", field="amount")

    def bet(self) -> str:
        return str(self.value("action") or f"raise {self.typed_amount()}")
