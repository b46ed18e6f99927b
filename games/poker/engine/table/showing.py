"""What can be turned up once a hand is over: a player's own cards, and those that would have come."""

from collections.abc import Sequence

from games.kit.cards import Card
from games.kit.errors import IllegalMove
from games.kit.notation import write_cards
from games.poker.engine.betting.rules import BOARD_SIZES, RIVER
from games.poker.engine.hand.events import UNKNOWN, Show, Undealt
from games.poker.engine.table.dealt_hand import DealtHand
from games.poker.engine.table.moves import ShownAfterwards, TableEvent
from games.poker.engine.table.player import Player
from games.poker.engine.table.state import TableState


def unshown_cards(table: TableState, player: Player) -> list[Card]:
    """Those of the player's cards that they could show now."""
    hand, seat = table.hand, table.hand_seat_of(player)
    if hand is None or seat is None or not hand.settled:
        return []
    state = hand.state
    if seat in state.betting.still_in and seat in state.ending(hand.muckers).shown:
        return []
    shows = [event for event in hand.afterwards if isinstance(event, Show) and event.seat == seat]
    return [card for card in state.hands[seat] if not shows or str(card) not in shows[-1].cards]


def show(table: TableState, player: Player, cards: Sequence[Card]) -> list[TableEvent]:
    """With no cards named, all of them are shown."""
    hand, seat = table.hand, table.hand_seat_of(player)
    if hand is None or seat is None or not hand.settled:
        raise IllegalMove("You can show your cards once a hand that you were in is over.")
    held = hand.state.hands[seat]
    if not set(cards) <= set(held):
        raise IllegalMove("You can show only your own cards.", field="cards")
    unshown = unshown_cards(table, player)
    kept_down = [card for card in unshown if cards and card not in cards]
    if kept_down == unshown:
        return []
    return _add(table, hand, [Show(seat, [UNKNOWN if card in kept_down else str(card) for card in held])])


def can_hunt_rabbit(table: TableState) -> bool:
    hand = table.hand
    if hand is None or not hand.settled or not table.config.rabbit_hunting:
        return False
    ended_early = len(hand.betting.still_in) == 1 and hand.betting.street < RIVER
    return ended_early and not any(isinstance(event, Undealt) for event in hand.afterwards)


def hunt_rabbit(table: TableState) -> list[TableEvent]:
    """The boards were set aside at the deal, so their cards are nobody's."""
    if not table.config.rabbit_hunting:
        raise IllegalMove("The host has not allowed seeing the cards that would have come.")
    if table.in_hand:
        raise IllegalMove("The hand is not over yet.")
    if table.hand is None or not can_hunt_rabbit(table):
        return []
    dealt, boards = BOARD_SIZES[table.hand.betting.street], table.hand.state.boards
    return _add(
        table, table.hand, [Undealt(run, write_cards(board[dealt:])) for run, board in enumerate(boards)]
    )


def _add(table: TableState, hand: DealtHand, events: Sequence[Show | Undealt]) -> list[TableEvent]:
    table.hand = hand.with_(afterwards=(*hand.afterwards, *events))
    return [ShownAfterwards(events)]
