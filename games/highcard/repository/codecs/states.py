"""The hidden state of a game in play."""

from games.highcard.engine import GameState
from games.highcard.engine.decks import read_card, write_card
from games.highcard.engine.ongoing import Checkpoint
from games.highcard.engine.state import read_battle, read_cards, write_battle, write_cards
from games.highcard.records import Deal, LiveState, Round, StoredState
from games.highcard.repository.codecs.entries import read_deal, read_end, read_round, write_entry
from games.kit.versions import require_readable
from games.lobby.records import Json

VERSION = 2


def write_state(state: LiveState) -> Json:
    ending = {"end": write_entry(state.end).data} if state.end else {}
    return {
        "version": VERSION,
        "checkpoint": write_checkpoint(state.checkpoint),
        "recent": [write_entry(entry).data for entry in state.recent],
        **ending,
    }


def read_state(stored: Json) -> StoredState:
    version = stored.get("version", 1)
    require_readable(version, newest=VERSION, what="This game")
    if version == 1:
        return GameState.from_json(stored["game"])
    return LiveState(
        checkpoint=read_checkpoint(stored["checkpoint"]),
        recent=[_read_recent(entry) for entry in stored["recent"]],
        end=read_end(stored["end"]) if "end" in stored else None,
    )


def _read_recent(stored: Json) -> Deal | Round:
    """These are stored without their kinds, but only a round has battles."""
    return read_round(stored) if "battles" in stored else read_deal(stored)


def write_checkpoint(checkpoint: Checkpoint) -> Json:
    return {
        "names": list(checkpoint.names),
        "rounds": checkpoint.rounds,
        "hands": [write_cards(hand) for hand in checkpoint.hands],
        "won": [write_cards(pile) for pile in checkpoint.won],
        "pot": write_cards(checkpoint.pot),
        "laid_by": list(checkpoint.laid_by),
        "battles": [write_battle(battle) for battle in checkpoint.battles],
        "choices": [[seat, None if card is None else write_card(card)] for seat, card in checkpoint.choices],
        "shown": [write_cards(cards) for cards in checkpoint.shown],
        "positions": checkpoint.positions,
    }


def read_checkpoint(stored: Json) -> Checkpoint:
    return Checkpoint(
        names=tuple(stored["names"]),
        rounds=stored["rounds"],
        hands=tuple(map(read_cards, stored["hands"])),
        won=tuple(map(read_cards, stored["won"])),
        pot=read_cards(stored["pot"]),
        laid_by=tuple(stored["laid_by"]),
        battles=tuple(map(read_battle, stored["battles"])),
        choices=tuple((seat, None if card is None else read_card(card)) for seat, card in stored["choices"]),
        shown=tuple(map(read_cards, stored["shown"])),
        positions=stored["positions"],
    )
