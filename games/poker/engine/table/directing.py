"""What a tournament does at one of its tables."""

from dataclasses import replace

from games.kit.errors import IllegalMove
from games.poker.engine.table import moves
from games.poker.engine.table.dealing import deal_hand
from games.poker.engine.table.moves import TableEvent
from games.poker.engine.table.player import Entry, Player
from games.poker.engine.table.state import TableState


def arrive(table: TableState, move: moves.Arrive) -> list[TableEvent]:
    """What they bring counts as bought, so that the table's ledger still adds up to zero."""
    if move.table_seat in table.seated:
        raise IllegalMove("That seat is taken.")
    player = replace(move.player, table_seat=move.table_seat, entry=Entry.NEW, moved_to="", place=None)
    player.bought, player.will_call = player.stack, None
    for number, earlier in enumerate(table.players):
        if earlier.name == player.name:
            player.bought += earlier.bought - earlier.stack
            table.players[number] = player
            break
    else:
        table.players.append(player)
    return [moves.SatDown(player.name)] if table.hands_dealt else []


def depart(table: TableState, player: Player, move: moves.Depart) -> list[TableEvent]:
    _require_no_hand(table)
    player.table_seat, player.moved_to, player.place = None, move.moved_to, move.place
    if move.moved_to:
        return [moves.MovedAway(player.name)]
    return [moves.KnockedOut(player.name, move.place) if move.place else moves.Left(player.name)]


def deal(table: TableState, move: moves.DealAt) -> None:
    _require_no_hand(table)
    table.config = replace(table.config, **move.blinds._asdict())
    deal_hand(table, move.source)


def _require_no_hand(table: TableState) -> None:
    if table.in_hand:
        raise IllegalMove("The hand is not over yet.")
