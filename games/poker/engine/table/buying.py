"""Buying chips in a cash game."""

from games.kit.errors import IllegalMove
from games.poker.engine.table import moves
from games.poker.engine.table.player import Player
from games.poker.engine.table.state import TableState


def choose_buy_in(table: TableState, player: Player, amount: int) -> None:
    """Note the stack that the player wants when they buy chips. With 0, it stays as it was."""
    if amount and not table.is_tournament:
        player.buy_in = table.config.require_amount(
            amount, *table.config.buy_ins, field="amount", what="The stack to buy in to"
        )


def rebuy(table: TableState, player: Player, amount: int = 0) -> list[moves.TableEvent]:
    """Top the stack up to the player's buy-in."""
    if table.is_tournament:
        raise IllegalMove(
            "Rebuy in the tournament's lobby." if table.is_directed else "A sit-and-go has no rebuys."
        )
    if table.is_playing(player):
        raise IllegalMove("You can add chips between hands.")
    choose_buy_in(table, player, amount)
    player.tops_up = False
    added = table.buy_in_of(player) - player.stack
    if added <= 0:
        return []
    is_first = not player.bought
    player.stack += added
    player.bought += added
    return [moves.Rebought(player.name, added, is_bot=bool(player.bot), is_first=is_first)]


def top_up_after_hand(table: TableState) -> list[moves.TableEvent]:
    """Those who asked to, and bots that are broke."""
    buyers = [each for each in table.seated.values() if each.tops_up or (each.bot and not each.stack)]
    return [event for player in buyers for event in rebuy(table, player)]
