"""The input and the state of a solve. Arrays are little-endian, compressed, and in base 64.

An answer holds the weights that it was solved for, so it never depends on how range text is read.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from games.kit.cards import Card
from games.kit.notation import parse_cards, write_cards
from games.kit.versions import require_readable
from games.lobby.records import Json
from games.poker.solver.answer import Answer, Question, SolveState
from games.poker.solver.marking import Played
from games.poker.solver.spot import STREETS, Spot
from games.poker.solver.street import Runout, Street

KIND, VERSION = "solve", 1


def write_question(question: Question) -> Json:
    spot, played = question.spot, question.played
    return {
        "version": VERSION,
        "ranges": list(question.ranges),
        "board": " ".join(write_cards(spot.board)),
        "pot": spot.pot,
        "stack": spot.stack,
        "bets": {street: list(map(str, sizes)) for street, sizes in zip(STREETS, spot.bets, strict=True)},
        "raises": list(map(str, spot.raises)),
        "target": question.target,
        "played": _write_played(played) if played else None,
    }


def read_question(stored: Json) -> Question:
    require_readable(stored["version"], newest=VERSION, what="This solution")
    spot = Spot.parse(
        ranges=stored["ranges"],
        board=stored["board"],
        pot=stored["pot"],
        stack=stored["stack"],
        bets=stored["bets"],
        raises=stored["raises"],
    )
    played = _read_played(stored["played"]) if stored["played"] else None
    return Question(spot=spot, ranges=stored["ranges"], target=stored["target"], played=played)


def _write_played(played: Played) -> Json:
    cards = " ".join(write_cards(played.cards))
    return {"line": list(played.line), "player": played.player, "cards": cards, "decimals": played.decimals}


def _read_played(stored: Json) -> Played:
    cards = parse_cards(stored["cards"])
    return Played(line=stored["line"], player=stored["player"], cards=cards, decimals=stored["decimals"])


def write_state(state: SolveState, written_answer: Json | None) -> Json:
    """The answer changes less often than the rest, and so is written apart."""
    return {
        "curve": [list(point) for point in state.curve],
        "seconds": state.seconds,
        "false_starts": state.false_starts,
        "answer": written_answer,
    }


def read_state(stored: Json | None, spot: Spot) -> SolveState:
    if stored is None:
        return SolveState()
    return SolveState(
        answer=stored["answer"] and _read_answer(stored["answer"], spot),
        curve=[(iterations, found) for iterations, found in stored["curve"]],
        seconds=stored["seconds"],
        false_starts=stored["false_starts"],
    )


def write_answer(answer: Answer) -> Json:
    street = answer.street
    return {
        "exploitability": answer.exploitability,
        "iterations": answer.iterations,
        "ev": answer.ev,
        "weights": _write_array(street.spot.weights, "<f8"),
        "chances": _write_array(street.chances, "<f2"),
        "values": _write_array(street.values, "<f4"),
        "runouts": {str(node): _write_runouts(found) for node, found in street.runouts.items()},
    }


def _read_answer(stored: Json, spot: Spot) -> Answer:
    street = Street(
        spot=replace(spot, weights=_read_array(stored["weights"])),
        chances=_read_array(stored["chances"]),
        values=_read_array(stored["values"]),
        runouts={int(node): _read_runouts(found) for node, found in stored["runouts"].items()},
    )
    return Answer(stored["exploitability"], stored["iterations"], stored["ev"], street)


def _write_runouts(runouts: Mapping[Card, Runout]) -> Json:
    return {
        "cards": "".join(write_cards(runouts)),
        "ev": _write_array([each.ev for each in runouts.values()], "<f4"),
        "first": _write_array([each.first for each in runouts.values()], "<f2"),
        "second": _write_array([each.second for each in runouts.values()], "<f2"),
    }


def _read_runouts(stored: Json) -> dict[Card, Runout]:
    columns = (_read_array(stored[name]).tolist() for name in ("ev", "first", "second"))
    rows = zip(parse_cards(stored["cards"]), *columns, strict=True)
    return {card: Runout(ev, tuple(first), tuple(second)) for card, ev, first, second in rows}


def _write_array(numbers: Any, kind: str) -> Json:
    array = np.asarray(numbers).astype(kind)
    return {
        "type": kind,
        "shape": list(array.shape),
        "data": b64encode(zlib.compress(array.tobytes())).decode(),
    }


def _read_array(stored: Json) -> NDArray[Any]:
    return np.frombuffer(zlib.decompress(b64decode(stored["data"])), stored["type"]).reshape(stored["shape"])
