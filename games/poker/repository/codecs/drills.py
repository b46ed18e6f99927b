"""A drill's question as one word: the table's size, its depth, its ante, the line, and the hand."""

from games.kit.errors import InvalidInput, require_choice
from games.poker.bots.shark.preflop.spots import ChartSpot, table_named
from games.poker.equity.combos import NAMES

_ANTES = ("", "ante")


def write_question(spot: ChartSpot, cell: int) -> str:
    """Such as `6-100--fffrf-KTo`."""
    table = spot.table
    return f"{table.players}-{table.depth}-{_ANTES[table.ante]}-{spot.line}-{NAMES[cell]}"


def read_question(text: str) -> tuple[ChartSpot, int]:
    """The spot and the starting hand, or `InvalidInput` if the charts have no such question."""
    try:
        players, depth, ante, line, hand = text.split("-")
        table = table_named(players, depth, ante=bool(require_choice(ante, _ANTES, field="question")))
        spot, cell = ChartSpot.find(table, line), NAMES.index(hand)
    except (ValueError, InvalidInput):
        spot = None
    if spot is None or not spot.covered:
        raise InvalidInput("That is not a question of the drill.", field="question")
    return spot, cell
