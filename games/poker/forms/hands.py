"""Searching one's hands, and what is asked of a single hand."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime

import numpy as np
from django.http import QueryDict
from django.urls.converters import SlugConverter

from games.kit.errors import InvalidInput, blame, require_between, require_choice
from games.kit.money import parse_money
from games.kit.words import quote
from games.lobby.web.forms import Flag, PageForm, WholeNumber
from games.poker.analysis.features import Feature
from games.poker.analysis.measures import DEEDS
from games.poker.analysis.positions import Position
from games.poker.analysis.search import Order, Result, Search
from games.poker.analysis.sheets import StakesCount
from games.poker.analysis.situations import HABITS
from games.poker.engine.variants import HOLDEM, VARIANTS, Variant
from games.poker.equity import Range
from games.poker.forms.hand_fields import Trimmed
from games.poker.histories.builder import LONGEST_SCREEN_NAME, MOST_PLAYERS
from games.poker.histories.money import TOURNAMENT, unit_name, write_money
from games.poker.services import hands, notes

POSITIONS = {position.slug: position for position in Position}
RESULT_LABELS = {
    Result.WON: "Won",
    Result.LOST: "Lost",
    Result.EVEN: "Broke even",
    Result.SHOWDOWN: "Went to showdown",
    Result.DISPUTED: "Our judge disagrees",
}
ORDER_LABELS = {
    Order.LATEST: "Latest",
    Order.BIGGEST_LOSS: "Biggest loss",
    Order.BIGGEST_WIN: "Biggest win",
    Order.BIGGEST_POT: "Biggest pot",
}
POT_LABELS = {
    "limped": "Limped pot",
    "single_raised": "Single-raised pot",
    "three_bet": "3-bet pot",
    "four_bet": "4-bet pot, or more",
}
FLOP_LABELS = {
    "rainbow": "Three suits",
    "two_tone": "Two suits",
    "monotone": "One suit",
    "paired": "Paired",
    "connected": "A straight is possible",
    "dry": "Dry: three suits, no straight",
    "ace_high": "Ace high",
    "low": "Nine high, or lower",
}
"""The keys of both are the names of a `Feature`."""
FILTERS = (
    "since",
    "until",
    "stakes",
    "position",
    "cards",
    "players",
    "player",
    "least_pot",
    "most_pot",
    "result",
    "action",
    "pot",
    "flop",
    "least_depth",
    "most_depth",
    "tag",
    "session",
    "leak",
    "import",
)
"""The fields that choose hands, in the order that links give them."""
BY_WHAT_HAPPENED = ("least_pot", "most_pot", "result", "action", "pot", "flop", "tag", "leak")
"""Those that `Search.whatever_happened` drops."""
MOST_BLINDS_LISTED = 30
_PLAYERS = "The number of players"


class SearchForm(PageForm):
    """The filter that the list of hands, the statistics and the exports share.

    `played` is the visitor's stakes, which are the only ones that they can choose.
    """

    game = Trimmed()
    since = Trimmed()
    until = Trimmed()
    stakes = Trimmed()
    position = Trimmed()
    cards = Trimmed()
    players = Trimmed()
    player = Trimmed()
    least_pot = Trimmed()
    most_pot = Trimmed()
    result = Trimmed()
    action = Trimmed()
    pot = Trimmed()
    flop = Trimmed()
    least_depth = Trimmed()
    most_depth = Trimmed()
    tag = Trimmed()
    session = Trimmed()
    leak = Trimmed()
    order = Trimmed()

    def __init__(self, sent: QueryDict, played: Sequence[StakesCount], usual_game: Variant) -> None:
        super().__init__(sent)
        self.fields["import"] = Trimmed()  # Python keeps the word for itself.
        self.played = played
        self.games = hands.games(played)
        self.variant = VARIANTS.get(self.value("game"), usual_game)
        in_this_game = [each for each in played if each.variant == self.variant]
        self.units = hands.units(in_this_game)
        self.stakes_menu = _stakes_menu(in_this_game, self.units)

    def filters(self) -> dict[str, str]:
        """The filters that are set, as they were typed. They need not be valid."""
        typed = self.checked()
        return {name: typed[name] for name in FILTERS if typed[name]}

    def big_blinds(self, unit: str) -> list[int]:
        """Those that the menu of stakes has in one unit."""
        return [int(each.split()[1]) for each in self.stakes_menu if each.startswith(f"{unit} ")]

    def search(self) -> Search:
        """What is asked for, or `InvalidInput`."""
        typed = self.checked()
        if typed["game"]:
            require_choice(typed["game"], VARIANTS, field="game", what="game")
        if self.games and self.variant not in self.games:
            raise InvalidInput(f"You have no hands of {self.variant.label}.", field="game")
        search = Search(
            variant=self.variant,
            since=_date(typed["since"], "since"),
            until=_date(typed["until"], "until"),
            players=WholeNumber(_PLAYERS).read(typed["players"], "players"),
            player=_name(typed["player"], "player"),
            least_pot=_big_blinds(typed["least_pot"], "least_pot"),
            most_pot=_big_blinds(typed["most_pot"], "most_pot"),
            result=_result(typed["result"]),
            session=_session(typed["session"]),
            least_depth=_big_blinds(typed["least_depth"], "least_depth", "The stack"),
            most_depth=_big_blinds(typed["most_depth"], "most_depth", "The stack"),
            features=(
                *_feature(typed["pot"], POT_LABELS, "pot"),
                *_feature(typed["flop"], FLOP_LABELS, "flop"),
            ),
            flags=_flags(typed["action"]),
            tag=_name(notes.as_tag(typed["tag"]), "tag"),
            leak=_leak(typed["leak"]),
            import_id=_name(typed["import"], "import"),
            order=_order(typed["order"]),
        )
        if search.players is not None:
            require_between(search.players, 2, MOST_PLAYERS, field="players", what=_PLAYERS)
        search = replace(
            search, position=_position(typed["position"]), combos=_combos(typed["cards"], self.variant)
        )
        if stakes := typed["stakes"]:
            if stakes not in self.stakes_menu:
                raise InvalidInput(f"You have no hands at the stakes {quote(stakes)}.", field="stakes")
            unit, _, big_blind = stakes.partition(" ")
            return replace(search, unit=unit, big_blind=int(big_blind) if big_blind else None)
        if len(self.units) == 1:
            return replace(search, unit=next(iter(self.units)))
        return search


class WhichImportForm(PageForm):
    def __init__(self, sent: QueryDict) -> None:
        super().__init__(sent)
        self.fields["import"] = Trimmed()

    def import_id(self) -> str:
        """Empty unless it could be an import's. `SearchForm` is the one to refuse it."""
        typed: str = self.value("import")
        return typed if re.fullmatch(SlugConverter.regex, typed) else ""


class HandForm(PageForm):
    """What a hand's page is asked to show."""

    download = Flag()
    review = Flag()
    table = Trimmed()
    amounts = Trimmed()

    def in_big_blinds(self) -> bool:
        return bool(self.value("amounts") == "bb")

    def table_id(self) -> str | None:
        """The table that the visitor came from. A mangled id costs only the link back, not the page."""
        typed: str = self.value("table")
        return typed if re.fullmatch(SlugConverter.regex, typed) else None


class ShareForm(PageForm):
    unshare = Flag()
    hide_names = Flag()


def _stakes_menu(played: Sequence[StakesCount], units: Mapping[str, int]) -> dict[str, str]:
    """Each choice's value and label: every unit, and after it the big blinds most played in it."""
    menu = {}
    for unit in units:
        menu[unit] = unit_name(unit)
        if unit == TOURNAMENT:  # Its blinds are only levels.
            continue
        most_played = sorted((each for each in played if each.unit == unit), key=lambda each: -each.hands)
        for big_blind in sorted(each.big_blind for each in most_played[:MOST_BLINDS_LISTED]):
            menu[f"{unit} {big_blind}"] = f"{unit_name(unit)}: {write_money(big_blind, unit)} big blind"
    return menu


def _date(text: str, field: str) -> date | None:
    try:
        return date.fromisoformat(text.replace("/", "-")) if text else None
    except ValueError:
        raise InvalidInput(f"{quote(text)} is not a date such as 2025-08-31.", field=field) from None


def _name(text: str, field: str) -> str:
    if len(text) > LONGEST_SCREEN_NAME or not text.replace("\u200d", "").isprintable():
        raise InvalidInput(f"{quote(text)} cannot be the name of any {field}.", field=field)
    return text


def _big_blinds(text: str, field: str, what: str = "The pot") -> float | None:
    if not text:
        return None
    return float(parse_money(text.lower().removesuffix("bb"), field=field, what=what))


def _flags(text: str) -> int:
    """Of one action, or of several with commas between them."""
    flags = 0
    for name in filter(None, text.split(",")):
        flags |= DEEDS[require_choice(name, DEEDS, field="action")].flags
    return flags


def _feature(text: str, labels: Mapping[str, str], field: str) -> list[Feature]:
    return (
        [Feature[require_choice(text, labels, field=field, what=f"kind of {field}").upper()]] if text else []
    )


def _session(text: str) -> tuple[datetime, datetime] | None:
    if not text:
        return None
    try:
        first, last = map(datetime.fromisoformat, text.split("/"))
    except ValueError:
        raise InvalidInput(
            f"{quote(text)} is not a session: two times with / between them.", field="session"
        ) from None
    return first, last


def _leak(text: str) -> str:
    if text and text not in HABITS:
        raise InvalidInput(f"There is no leak called {quote(text)}.", field="leak")
    return text


def _result(text: str) -> Result | None:
    if not text:
        return None
    return Result(require_choice(text, RESULT_LABELS, field="result", what="result"))


def _order(text: str) -> Order:
    if not text:
        return Order.LATEST
    choices = [order for order in ORDER_LABELS if order is not Order.LATEST]
    return Order(require_choice(text, choices, field="order", what="order"))


def _position(text: str) -> Position | None:
    if not text:
        return None
    return POSITIONS[require_choice(text, POSITIONS, field="position", what="position")]


def _combos(text: str, variant: Variant) -> list[int] | None:
    if not text:
        return None
    if variant != HOLDEM:
        raise InvalidInput(
            f"Searching by your cards is only for Hold'em, not {variant.label}.", field="cards"
        )
    with blame("cards"):
        combos: list[int] = np.flatnonzero(Range.parse(text).weights).tolist()
    return combos
