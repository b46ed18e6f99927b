"""A game or a scorepad: its setup, its hidden state while it is in play, and its line in a list."""

from collections.abc import Sequence
from typing import Any

from games.kit.versions import require_readable
from games.lobby.live.records import LiveGame
from games.lobby.records import Json
from games.lobby.saved.records import Record, Result
from games.yahtzee import wording
from games.yahtzee.engine.game import Game, Roll, Score
from games.yahtzee.engine.variants import YAHTZEE, Rules, Variant, variant_named
from games.yahtzee.records import GameLog, LiveState
from games.yahtzee.repository.codecs.log import read_entry, read_move, write_entry

VERSION = 1
STATE_VERSION = 1
"""Version 1 stores no `version` key."""


def write_variant(variant: Variant) -> dict[str, str]:
    """A setup that names no variant is Yahtzee's."""
    return {} if variant is YAHTZEE else {"variant": variant.name}


def read_variant(setup: Json) -> Variant:
    return variant_named(setup.get("variant", YAHTZEE.name))


def write_setup(rules: Rules) -> Json:
    return {"joker": rules.joker, **write_variant(rules.variant)}


def read_rules(setup: Json) -> Rules:
    return Rules(read_variant(setup), setup["joker"])


def write_state(state: LiveState) -> Json:
    stored: dict[str, Any] = {
        "hinted": list(state.hinted),
        "hint_at": state.hint_at,
        "moves": [[event.kind, event.data] for event in map(write_entry, state.game.moves)],
    }
    if state.notice:
        stored["notice"] = state.notice
    if state.chances:
        stored["chances"] = list(state.chances)
    return stored


def read_state(live: LiveGame) -> LiveState:
    stored = live.state
    require_readable(stored.get("version", 1), newest=STATE_VERSION, what="This game")
    moves = [read_move(kind, data) for kind, data in stored["moves"]]
    return LiveState(
        game=Game.new(len(live.seats), read_rules(live.setup), moves),
        hinted=tuple(stored["hinted"]),
        hint_at=stored["hint_at"],
        notice=stored.get("notice", ""),
        chances=tuple(stored.get("chances", ())),
    )


def write_result(names: Sequence[str], state: LiveState) -> Result:
    game = state.game
    text = wording.verdict(names, game)
    if state.hinted:
        text += ", with hints"
    rolls = [move.dice for move in game.moves if isinstance(move, Roll | Score) and move.dice]
    is_over = game.is_over
    return Result(
        text=text,
        winners=[names[seat] for seat in game.winners] if is_over else [],
        preview={"dice": list(rolls[-1]) if rolls else []},
        scores=[card.total if is_over and card.is_full else None for card in game.cards],
    )


def read_log(record: Record) -> GameLog:
    require_readable(record.format_version, newest=VERSION, what="This game")
    return GameLog(
        players=len(record.names),
        rules=read_rules(record.setup),
        entries=[read_entry(event) for event in record.log],
    )
