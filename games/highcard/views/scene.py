"""One moment of a game, laid out for the felt."""

from collections.abc import Sequence
from typing import Any

from games.highcard.engine.setup import Setup
from games.kit.words import counted, listed
from games.lobby.records import Json


def seats(names: Sequence[str], setup: Setup, told: Json) -> list[dict[str, Any]]:
    """`told` is the deal or a round, as the log has it."""

    def points(seat: int) -> str:
        if told["scores"] and (setup.rules.winnings == "pile" or setup.rules.scoring == "value"):
            return counted(told["scores"][seat], "point")
        return f"{told['piles'][seat]:,} won" if setup.rules.winnings == "pile" else ""

    return [
        {
            "number": seat,
            "name": name,
            "held": told["hands"][seat],
            "points": points(seat),
            "won": seat == told.get("winner"),
        }
        for seat, name in enumerate(names)
    ]


def caption(names: Sequence[str], told: Json) -> str:
    if "battles" not in told:
        return "The cards are dealt"
    if told["winner"] is None:
        return f"A tie leaves {counted(told['pot'], 'card')} in the pot"
    wars = len(told["battles"]) - 1
    after = {0: "", 1: " after a war"}.get(wars, f" after {wars} wars")
    return f"{counted(told['won'], 'card')} to {names[told['winner']]}{after}"


def rows(names: Sequence[str], rounds: Sequence[Json]) -> list[dict[str, Any]]:
    return [{**told, "caption": caption(names, told)} for told in rounds]


def waiting_for(names: Sequence[str], waiting: Sequence[int]) -> str:
    who = listed([names[seat] for seat in waiting]) if len(waiting) <= 3 else f"{len(waiting)} players"
    return f"Waiting for {who}"
