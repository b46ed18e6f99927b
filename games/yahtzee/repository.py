"""Moves as a round log, and back. The stored format is described in docs/storage.md."""

from collections.abc import Iterable, Sequence
from typing import Any

from games.lobby.records import Draft, Event, Json, Result
from games.yahtzee import wording
from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.game import Drop, Game, Move, Roll, Score, TakeBack
from games.yahtzee.engine.scoring import LABELS, yahtzee_scores

FORMAT_VERSION = 1
MOVES: dict[str, type[Move]] = {"roll": Roll, "score": Score, "drop": Drop, "take_back": TakeBack}
_KINDS = {move: kind for kind, move in MOVES.items()}


def to_event(move: Move) -> Event:
    data = {name: list(value) if isinstance(value, tuple) else value for name, value in vars(move).items()}
    return Event(_KINDS[type(move)], data)


def to_game(players: int, setup: Json, log: Iterable[Event]) -> Game:
    """Points come from the log. No rule is run again."""
    moves = [MOVES[event.kind](**_frozen(event.data)) for event in log if event.kind in MOVES]
    return Game.new(players, setup["joker"], moves)


def to_state(game: Game) -> list[Any]:
    return [[event.kind, event.data] for event in map(to_event, game.moves)]


def from_state(players: int, setup: Json, moves: Sequence[Any]) -> Game:
    return to_game(players, setup, (Event(kind, data) for kind, data in moves))


def to_result(names: Sequence[str], game: Game, *, hinted: bool) -> Result:
    rolled = [move.dice for move in game.moves if not isinstance(move, Drop) and move.dice]
    over = game.is_over
    return Result(
        wording.verdict(names, game) + (", with hints" if hinted else ""),
        [names[seat] for seat in game.winners if over],
        preview={"dice": list(rolled[-1]) if rolled else []},
        scores=[card.total if over and card.is_full else None for card in game.cards],
    )


def roll_draft(dice: Dice) -> Draft:
    scores = yahtzee_scores(dice)
    best = max(scores, key=scores.__getitem__)
    result = Result(f"At best {scores[best]}, in {LABELS[best]}", preview={"dice": list(dice)})
    log = [Event("scored_roll", {"dice": list(dice), "scores": scores})]
    return Draft(
        "yahtzee",
        "roll",
        FORMAT_VERSION,
        f"A roll of {' '.join(map(str, dice))}",
        ["Player"],
        {},
        log,
        result,
    )


def _frozen(data: Json) -> dict[str, Any]:
    return {name: tuple(value) if isinstance(value, list) else value for name, value in data.items()}
