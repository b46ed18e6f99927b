"""A night's results from a host's own spreadsheet. An organiser sees what was read before it is saved."""

import re
from collections.abc import Sequence
from decimal import Decimal
from enum import Enum, auto
from itertools import zip_longest

from games.kit.errors import InvalidInput
from games.kit.money import parse_net
from games.kit.names import LONGEST_NAME, clean_label, name_key
from games.kit.notation import parse_number, plain_text
from games.kit.spreadsheet import HEADINGS_WITHIN, heading_key, is_total
from games.kit.words import whose
from games.lobby.clubs.parts import Leaderboard, Played, Scoring
from games.lobby.clubs.sheet_dates import dates_in

Rows = Sequence[Sequence[str]]


class Column(Enum):
    NAME = auto()
    SURNAME = auto()
    NET = auto()
    PAID = auto()
    REBUYS = auto()
    TOOK = auto()
    PLACE = auto()
    SCORE = auto()


_HEADINGS = {
    Column.NAME: "name names player players who nickname member firstname",
    Column.SURNAME: "lastname surname familyname",
    Column.NET: "net profit result pl pnl winloss profitloss +/- ±",
    Column.PAID: "buyin buyins bought boughtin in addon addons topup topups lost startedwith",
    Column.REBUYS: "rebuy rebuys",
    Column.TOOK: "cashout cashedout out stack finalstack buyout prize winnings payout won endedwith",
    Column.PLACE: "place placed placing position pos rank finish finished finishingposition finalposition",
    Column.SCORE: "score total grandtotal points",
}
_COLUMNS = {heading: column for column, headings in _HEADINGS.items() for heading in headings.split()}
_WITHOUT_HEADINGS = {
    Scoring.NET: [[Column.NET], [Column.PAID, Column.TOOK], [Column.PAID, Column.TOOK, Column.NET]],
    Scoring.PLACE: [[Column.PLACE], [Column.PLACE, Column.NET], [Column.PLACE, Column.PAID, Column.TOOK]],
    Scoring.SCORE: [[Column.SCORE]],
}
"""What one, two or three columns of numbers are taken for."""
_EXAMPLES = {
    Scoring.NET: "Name and Net, or Name, Buy-in and Cash-out",
    Scoring.PLACE: "Name and Place, with Net, or Buy-in and Prize",
    Scoring.SCORE: "Name and Score",
}
_MOST_COLUMNS, _LONGEST_CELL = 250, 200
_NUMBER = re.compile(r"[-+−–(#$€£ ]*\d[-+\d,.' ]*(k|st|nd|rd|th)?[)$€£ ]*", re.IGNORECASE)
_LONE_SIGN = re.compile(r"([-+−–]) (?=[$€£]?\d)")
_DATE = re.compile(r"\d{4}-\d\d?-\d\d?|\d\d?-\d\d?-\d{4}|\d\d?\.\d\d?\.\d{2,4}|\d+/\d+/\d+")


def read_sheet(rows: Rows, leaderboard: Leaderboard) -> list[Played]:
    """A row for each player, or a column. A name that comes twice in a cash game is a rebuy."""
    rows = _upright([_cells(row) for row in _with_signs_joined(_less_dated_title(rows))], leaderboard)
    top = next((at for at, row in enumerate(rows[:HEADINGS_WITHIN]) if _are_headings(row)), None)
    rows, headings = (_less_title(rows), []) if top is None else (rows[top + 1 :], rows[top])
    _require_one_night(rows)
    if not (
        body := [row for row in rows if (name := next(filter(_is_text, row), "")) and not is_total(name)]
    ):
        raise InvalidInput("There are no players in that. Give a row for each: a name, and then a result.")
    columns = _columns(body, _headed(headings), leaderboard.scoring)

    def read(*, counts_rebuys: bool) -> list[Played]:
        return [
            _person(row, columns, leaderboard, turn=turn, counts_rebuys=counts_rebuys)
            for turn, row in enumerate(body, 1)
        ]

    # Rebuys are an amount or a number of them, whichever comes nearer to adding up.
    readings = [read(counts_rebuys=False), read(counts_rebuys=True)]
    people = min(readings, key=lambda people: abs(sum(person.net or 0 for person in people)))
    if not leaderboard.has_places:
        return _added_up(people)
    if Column.PLACE not in columns and any((each.net or 0) > (people[0].net or 0) for each in people):
        raise InvalidInput("The first row is not the biggest winner's. Add a column headed Place.")
    return people


def _less_dated_title(rows: Rows) -> Rows:
    """`Poker night 5 Nov 2026` would pass for a name and a result."""
    is_title = len(rows) > 1 and len(rows[0]) == 1 and dates_in(rows[:1]) and not dates_in(rows[1:])
    return rows[1:] if is_title else rows


def _with_signs_joined(rows: Rows) -> Rows:
    """The dash of `Ann - 20` is a minus only in a list that has a plus."""
    if not any(len(row) == 1 and "+" in row[0] for row in rows):
        return rows
    return [[_LONE_SIGN.sub(r"\1", row[0])] if len(row) == 1 else row for row in rows]


def _cells(row: Sequence[str]) -> list[str]:
    """A line that was typed with only spaces, such as `1. Ann Lee +20`, is split around its name."""
    if len(row) > _MOST_COLUMNS:
        raise InvalidInput(f"That is over the limit of {_MOST_COLUMNS} columns.", code="too_long")
    cells = [cell[:_LONGEST_CELL] for cell in row]
    if len(cells) != 1:
        return cells
    words = [word for word in cells[0].split() if word not in ("$", "€", "£")]
    name = [at for at, word in enumerate(words) if not _is_number(word)]
    if not name:
        return words
    first, last = name[0], name[-1] + 1
    return [*words[:first], " ".join(words[first:last]).rstrip(":=-– "), *words[last:]]


def _is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(plain_text(cell))) and not _DATE.match(cell)


def _is_text(cell: str) -> bool:
    return bool(cell) and not _NUMBER.fullmatch(plain_text(cell)) and not _DATE.match(cell)


def _upright(rows: Rows, leaderboard: Leaderboard) -> Rows:
    """Names across the top become a row each, with what is beneath: one row of results, or a card's total."""
    names, *rest = rows or [[]]
    if any(map(_is_number, names)):
        return rows
    if not rest:
        return [[name] for name in names]
    if leaderboard.has_scores and is_total("".join(rest[-1][:1])) and not _are_headings(names[1:]):
        rest = [["", *rest[-1][1:]]]
    if len(rest) == 1 and not any(map(_is_text, rest[0])):
        return [pair for pair in zip(names, rest[0], strict=False) if _is_number(pair[1])]
    return rows


def _require_one_night(rows: Rows) -> None:
    if len({found[0] for row in rows for cell in row if (found := _DATE.match(cell))}) > 1:
        raise InvalidInput(
            "That has more than one date. Add a night at a time, or everybody's total as one night."
        )


def _headed(headings: Sequence[str]) -> list[Column | None]:
    """Beside a cash-out, Winnings or Stack is the same money again, or chips."""
    headed = [_column_headed(cell) for cell in headings]
    if Column.NET in headed or headed.count(Column.TOOK) < 2:
        return headed
    cash_outs = [at for at, cell in enumerate(headings) if heading_key(cell) in ("cashout", "cashedout")]
    if not cash_outs:
        raise InvalidInput("It is not clear which column is what each player took. Head it Cash-out.")
    return [None if each is Column.TOOK and at not in cash_outs else each for at, each in enumerate(headed)]


def _column_headed(cell: str) -> Column | None:
    return _COLUMNS.get(cell) or _COLUMNS.get(heading_key(cell))


def _are_headings(row: Sequence[str]) -> bool:
    return any(map(_column_headed, row)) and not any(map(_is_number, row))


def _less_title(rows: Rows) -> Rows:
    """From the first row that has a name and a result, if any has."""
    has_result = (len(list(filter(None, row))) > 1 and re.search(r"\d", "".join(row)) for row in rows)
    return rows[next((at for at, found in enumerate(has_result) if found), 0) :]


def _columns(rows: Rows, headed: Sequence[Column | None], scoring: Scoring) -> list[Column | None]:
    names = headed.index(Column.NAME) if Column.NAME in headed else _names_column(rows)
    if not set(headed) & {column for each in _WITHOUT_HEADINGS[scoring] for column in each}:
        return _guess_columns(rows, scoring, names=names, has_headings=bool(headed))
    columns = [Column.NAME if at == names else each for at, each in enumerate(headed)]
    if scoring is Scoring.NET and not {Column.TOOK, Column.NET} & set(columns):
        raise _unclear(scoring)
    if scoring is Scoring.PLACE and Column.PLACE not in columns and Column.NET in columns:
        at = columns.index(Column.NET)
        if _has_a_winner([row[at] for row in rows if at < len(row)]):  # A Result may be a place.
            columns[at] = Column.PLACE
    return columns


def _unclear(scoring: Scoring) -> InvalidInput:
    return InvalidInput(f"It is not clear which column is which. Head them {_EXAMPLES[scoring]}.")


def _names_column(rows: Rows) -> int:
    columns = list(zip_longest(*rows, fillvalue=""))
    return max(range(len(columns)), key=lambda at: sum(map(_is_text, columns[at])))


def _guess_columns(rows: Rows, scoring: Scoring, *, names: int, has_headings: bool) -> list[Column | None]:
    """Under headings that are not known, only a lone column of nets or scores is plain enough."""
    cells = list(zip_longest(*rows, fillvalue=""))
    numbers = [at for at, column in enumerate(cells) if at != names and any(map(_is_number, column))]
    if scoring is not Scoring.PLACE and numbers[:1] < [names] and len(numbers) > 1:
        del numbers[0]  # It only numbers the rows.
    meanings = [[], *_WITHOUT_HEADINGS[scoring]]
    if has_headings:
        meanings = meanings[: 1 if scoring is Scoring.PLACE else 2]
    if len(numbers) >= len(meanings):
        raise _unclear(scoring)
    found = dict(zip(numbers, meanings[len(numbers)], strict=True)) | {names: Column.NAME}
    if scoring is Scoring.PLACE and len(numbers) == 1 and not _has_a_winner(cells[numbers[0]]):
        found[numbers[0]] = Column.NET
    return [found.get(at) for at in range(len(cells))]


def _has_a_winner(column: Sequence[str]) -> bool:
    """Whether it looks like places, and not like amounts."""
    return any(cell.lower().strip("#.st") == "1" for cell in column) and not re.search(
        "[-−(]", "".join(column)
    )


def _person(
    row: Sequence[str],
    columns: Sequence[Column | None],
    leaderboard: Leaderboard,
    *,
    turn: int,
    counts_rebuys: bool,
) -> Played:
    """In a list with no places, the first is the winner."""

    def cells(wanted: Column) -> list[str]:
        found = [cell for column, cell in zip(columns, row, strict=False) if column is wanted]
        return [cell for cell in found if cell.strip("-–$€£ ")]

    name = clean_label(
        " ".join(cells(Column.NAME)[:1] + cells(Column.SURNAME)[:1]), what="name", longest=LONGEST_NAME
    )
    owner = whose(name or f"Player {turn}", starts_sentence=True)

    def total(wanted: Column) -> Decimal:
        return sum((parse_net(cell, field="", what=f"{owner} amount") for cell in cells(wanted)), Decimal())

    if leaderboard.has_scores:
        scores = [parse_number(cell, field="", what=f"{owner} score") for cell in cells(Column.SCORE)]
        return Played(name, score=scores[-1] if scores else None)
    net = None
    if cells(Column.NET):
        net = int(100 * parse_net(cells(Column.NET)[0], field="", what=f"{owner} net"))
    elif cells(Column.PAID) or cells(Column.TOOK):
        paid, rebuys = abs(total(Column.PAID)), abs(total(Column.REBUYS))
        net = int(100 * (total(Column.TOOK) - paid - (rebuys * paid if counts_rebuys else rebuys)))
    if not leaderboard.has_places:
        return Played(name, net=net)
    if Column.PLACE not in columns:
        return Played(name, net=net, place=turn)
    places = [read_place(cell, field="", what=f"{owner} place") for cell in cells(Column.PLACE)]
    return Played(name, net=net, place=places[0] if places else None)


def read_place(text: str, *, field: str, what: str) -> int:
    """`2`, `2nd`, `2.` or `#2`."""
    bare = re.sub(r"^#|(st|nd|rd|th)?\.?$", "", plain_text(text)[:_LONGEST_CELL], flags=re.IGNORECASE)
    return parse_number(bare if bare.isdigit() else text, field=field, what=what)


def _added_up(people: Sequence[Played]) -> list[Played]:
    found: dict[str, Played] = {}
    for person in people:
        first = found.setdefault(name_key(person.name), person)
        if first is not person and person.net is not None:
            found[name_key(person.name)] = Played(first.name, net=(first.net or 0) + person.net)
    return list(found.values())
