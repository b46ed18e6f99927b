"""A deal as a saved game, and back."""

from games.kit.notation import write_cards
from games.lobby.records import Draft, Event, Json, Record, Result
from games.poker.engine import Deal, Showdown, Standing

FORMAT_VERSION = 1
BOARD_EVENTS = {"flop": slice(0, 3), "turn": slice(3, 4), "river": slice(4, 5)}


def to_draft(showdown: Showdown, *, kind: str, title: str, setup: Json) -> Draft:
    players = showdown.players
    log = [
        Event("hole_cards", {"players": [{"name": p.name, "cards": write_cards(p.cards)} for p in players]})
    ]
    log += [
        Event(street, {"cards": write_cards(cards)})
        for street, place in BOARD_EVENTS.items()
        if (cards := showdown.board[place])
    ]
    if showdown.complete:
        log.append(Event("showdown", {"winners": [_shown(winner) for winner in showdown.winners]}))
    names = [player.name for player in players]
    return Draft("poker", kind, FORMAT_VERSION, title, names, setup, log, _result(showdown))


def from_record(record: Record) -> Deal:
    """The cards come from the log alone, never from dealing the seed again."""
    hole_cards, *rest = record.log
    board = [card for event in rest if event.kind in BOARD_EVENTS for card in event.data["cards"]]
    hands = ["".join(player["cards"]) for player in hole_cards.data["players"]]
    return Deal.parse("".join(board), hands, record.names)


def _shown(winner: Standing) -> Json:
    return {"name": winner.name, "hand": winner.hand.name, "best": write_cards(winner.hand.best)}


def _result(showdown: Showdown) -> Result:
    first = showdown.winners[0]
    preview = {
        "hand": write_cards(first.cards),
        "board": write_cards(showdown.board),
        "best": write_cards(first.hand.best),
    }
    if not showdown.complete:
        return Result(showdown.verdict, preview=preview)
    return Result(
        showdown.verdict, [winner.name for winner in showdown.winners], first.hand.category.slug, preview
    )
