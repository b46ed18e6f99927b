"""The end of a hand at a table: paying it out, and then places, top-ups and new rules."""

from games.poker.engine.table import buying, moves
from games.poker.engine.table.dealt_hand import DealtHand
from games.poker.engine.table.moves import TableEvent
from games.poker.engine.table.state import TableState
from games.poker.engine.tournament.places import finishing_order, places_of


def settle_if_decided(table: TableState) -> list[TableEvent]:
    hand = table.hand
    if hand is None or not hand.is_decided:
        return []
    for player, stack in zip(table.dealt_in, hand.state.ending().stacks, strict=True):
        player.stack = stack
    table.hand = hand.with_(settled=True)
    events: list[TableEvent] = [_finished(table, hand), *take_up_new_rules(table)]
    if table.is_directed:
        return events
    if table.is_tournament:
        return events + _give_places(table, hand)
    return events + buying.top_up_after_hand(table)


def take_up_new_rules(table: TableState) -> list[TableEvent]:
    if table.next_config is None or table.in_hand:
        return []
    if table.next_config.variant != table.config.variant:
        table.orbits = table.hands_left_in_orbit = 0
    table.config, table.next_config = table.next_config, None
    return [moves.RulesChanged(table.config)]


def _give_places(table: TableState, hand: DealtHand) -> list[TableEvent]:
    """In a sit-and-go, which is the only table of its tournament."""
    left = [player for player in table.players if player.stack]
    broke = {player: had for player, had in zip(table.dealt_in, hand.stacks, strict=True) if not player.stack}
    events: list[TableEvent] = []
    places = places_of(finishing_order([broke]), ahead=len(left))
    for player in broke:
        player.place = places[player]
        events.append(moves.KnockedOut(player.name, player.place))
    if len(left) == 1:
        left[0].place = 1
    return events


def _finished(table: TableState, hand: DealtHand) -> moves.HandFinished:
    assert table.positions
    has_button = table.positions.button in hand.table_seats
    return moves.HandFinished(
        number=table.hands_dealt,
        names=[player.name for player in table.dealt_in],
        owners=[player.owner for player in table.dealt_in],
        stacks=hand.stacks,
        blinds=table.blinds,
        button=len(hand.players) - 1 if has_button else None,
        is_tournament=table.is_tournament,
        events=table.hand_events(),
        variant=hand.variant,
        limit=hand.limit,
        decimals=table.config.decimals,
    )
