"""PokerNow's ledger: a row for each time that somebody sat down, in no order."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import NamedTuple

from games.kit.errors import InvalidInput
from games.kit.money import parse_net
from games.kit.names import LONGEST_NAME, name_key
from games.kit.spreadsheet import HEADINGS_WITHIN, heading_key, is_total

_HEADINGS = {
    heading_key(heading): heading
    for heading in ("player_nickname", "player_id", "session_start_at", "buy_in", "buy_out", "stack", "net")
}
_NEEDED = {"player_nickname", "buy_in"}
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_UNKNOWN_TIME = datetime.max.replace(tzinfo=UTC)


class LedgerPlayer(NamedTuple):
    id: str
    name: str
    """The first nickname that they used, with a number if another player has it too."""
    bought: Decimal
    net: Decimal


@dataclass(frozen=True)
class Ledger:
    players: Sequence[LedgerPlayer]
    """The biggest winner first."""
    began: datetime | None
    identity: str
    """The same whenever in the game it was downloaded, if it has times."""

    @property
    def may_be_cents(self) -> bool:
        """A game played in cents is written as whole numbers, just as one played in chips is."""
        return all(amount % 1 == 0 for player in self.players for amount in (player.bought, player.net))


class _Sitting(NamedTuple):
    began: datetime
    id: str
    name: str
    bought: Decimal
    net: Decimal


def read_ledger(rows: Sequence[Sequence[str]]) -> Ledger | None:
    """None if the rows are something else."""
    tops = [[_HEADINGS.get(heading_key(cell), "") for cell in row] for row in rows[:HEADINGS_WITHIN]]
    if (headings := next((each for each in tops if set(each) >= _NEEDED), None)) is None:
        return None
    above = tops.index(headings)
    sittings = sorted(
        _sitting(cells, number, is_short=len(row) < len(headings))
        for number, row in enumerate(rows[above + 1 :], above + 2)
        if row != rows[above] and not _is_sums(cells := dict(zip(headings, row, strict=False)))
    )
    if not sittings:
        raise InvalidInput("The ledger has no players in it.", field="file")
    players: dict[str, LedgerPlayer] = {}
    names: set[str] = set()
    for sitting in sittings:
        if earlier := players.get(sitting.id):
            bought, net = earlier.bought + sitting.bought, earlier.net + sitting.net
            players[sitting.id] = earlier._replace(bought=bought, net=net)
        else:
            name = _unlike(names, sitting.name, len(players) + 1)
            names.add(name_key(name))
            players[sitting.id] = LedgerPlayer(sitting.id, name, sitting.bought, sitting.net)
    first = sittings[0]
    began = None if first.began == _UNKNOWN_TIME else first.began
    totals = sorted(f"{each.id} {each.bought:.2f} {each.net:.2f}" for each in players.values())
    return Ledger(
        players=sorted(players.values(), key=lambda player: -player.net),
        began=began,
        identity=f"{first.id} {began:%Y-%m-%d %H:%M}" if began else " ".join(totals),
    )


def _is_sums(row: Mapping[str, str]) -> bool:
    """Somebody may have added them up in a spreadsheet."""
    return not row.get("player_id") and is_total(row.get("player_nickname", ""))


def _sitting(row: Mapping[str, str], number: int, *, is_short: bool) -> _Sitting:
    def amount(heading: str) -> Decimal:
        return parse_net(row.get(heading) or "0", field="file", what=f"In row {number}, {heading}")

    if is_short and "net" not in row:
        raise InvalidInput(f"Row {number} of the ledger is cut short. Download it again.", field="file")
    name = " ".join(_CONTROLS.sub(" ", row.get("player_nickname", "")).split())[:LONGEST_NAME].strip()
    if not (name or row.get("player_id")):
        raise InvalidInput(f"Row {number} of the ledger names no player.", field="file")
    # A player who is still seated has a stack and no buy-out. Some files repeat the buy-out as the stack.
    took = amount("buy_out") or amount("stack")
    return _Sitting(
        began=_time(row.get("session_start_at", "")),
        id=row.get("player_id") or name_key(name),
        name=name or "Player",
        bought=amount("buy_in"),
        net=amount("net") if row.get("net") else took - amount("buy_in"),
    )


def _time(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
    except ValueError:  # It is blank for a player who never got a hand, and a spreadsheet may rewrite it.
        return _UNKNOWN_TIME
    is_plausible = 2000 < moment.year < 2200
    return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC) if is_plausible else _UNKNOWN_TIME


def _unlike(taken: set[str], name: str, number: int) -> str:
    return name if name_key(name) not in taken else f"{name[: LONGEST_NAME - 7]} ({number})"
