"""A table as one player, or a spectator, may see it.

Cards reach it only through events meant for that seat.
"""

from datetime import datetime

from django.utils import timezone

from games.kit.notation import parse_cards
from games.lobby.records import Json
from games.poker.engine import best_hand
from games.poker.engine.scene import Scene
from games.poker.engine.table import Player, Table
from games.poker.session import Session


def seat_of(table: Table, player: Player | None) -> int | None:
    """In the hand on the table."""
    dealt = table.hand.players if table.hand else []
    return next((seat for seat, number in enumerate(dealt) if table.players[number] is player), None)


def player_to_act(table: Table) -> Player | None:
    seat = table.hand.play().betting.to_act if table.hand else None
    return table.players[table.hand.players[seat]] if table.hand and seat is not None else None


def can_hurry(session: Session, player: Player) -> bool:
    """Whether a lone player has nothing left to decide in this hand."""
    hand, seat = session.table.hand, seat_of(session.table, player)
    if hand is None or len(session.people) > 1:
        return False
    betting = hand.play().betting
    return betting.to_act is None or seat is None or seat not in betting.still_in or not betting.stacks[seat]


def view(session: Session, you: Player | None, due: datetime | None) -> Json:
    table, hand = session.table, session.table.hand
    seat, acting = seat_of(table, you), player_to_act(table)
    events = [event for event in session.events() if event.private_to in (None, seat)]
    names = [table.players[number].name for number in hand.players] if hand else []
    scene = Scene.after(names, hand.stacks if hand else [], events)
    cards, board = [] if seat is None else list(scene.places[seat].cards), list(scene.boards.get(0, ()))
    yours = you is not None and acting is you and not session.paused
    on_clock = due and acting and not acting.bot and table.stakes.clock
    forced = table.stakes.forced_bets(max(table.hands_dealt - 1, 0))
    return {
        "hand_number": table.hands_dealt,
        "in_hand": table.in_hand,
        "your_turn": yours,
        "cards": cards,
        "board": board,
        "holding": best_hand(parse_cards(" ".join(cards + board))).name if cards and board else "",
        "pot": scene.pot,
        "legal": hand.play().betting.legal_actions()._asdict() if hand and yours else None,
        "to_act": seat_of(table, acting),
        "seconds_left": max((due - timezone.now()).total_seconds(), 0) if due and on_clock else None,
        "your_seat": seat,
        "names": names,
        "starting_stacks": hand.stacks if hand else [],
        "events": [{"kind": kind, **data} for kind, data in events],
        "button": table.positions.button if table.positions else None,
        "chairs": [_chair(table, table.at(chair)) for chair in range(table.stakes.chairs)],
        "you": you and _own(session, you),
        "blinds": dict(zip(("small_blind", "big_blind", "ante", "big_blind_ante"), forced, strict=True)),
        "paused": session.paused,
        "closing": session.closing,
        "waiting": not table.in_hand and not session.can_deal(),
        "pace": session.pace,
        "last_hand": session.last,
        "ledger": session.ledger(),
    }


def _chair(table: Table, player: Player | None) -> Json | None:
    if player is None:
        return None
    public = {name: getattr(player, name) for name in ("name", "bot", "stack", "sitting_out", "place")}
    return {**public, "seat": seat_of(table, player), "waits": bool(player.waits)}


def _own(session: Session, you: Player) -> Json:
    table = session.table
    playing = table.in_hand and seat_of(table, you) is not None
    return {
        **{name: getattr(you, name) for name in ("chair", "stack", "sitting_out", "mucks", "gives_up")},
        "alone": len(session.people) == 1,
        "can_rebuy": not table.is_tournament and not playing and you.stack < table.stakes.buy_in,
        "can_hurry": can_hurry(session, you) and (table.in_hand or session.can_deal()),
    }
