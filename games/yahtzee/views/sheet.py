"""The scorecard as rows and cells."""

from collections.abc import Mapping, Sequence
from typing import Any

from games.yahtzee import wording
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.scoring import LABELS, LOWER, UPPER


def sheet(
    names: Sequence[str],
    cards: Sequence[Scorecard],
    *,
    turn: int | None = None,
    offers: Mapping[str, int] | None = None,
    latest: tuple[int, str] | None = None,
    dropped: Sequence[int] = (),
) -> dict[str, Any]:
    """`offers` are what the dice would score on the card whose turn it is."""

    def cell(seat: int, box: str) -> dict[str, Any]:
        offer = offers.get(box) if offers and seat == turn else None
        return {
            "seat": seat,
            "name": names[seat],
            "points": cards[seat].boxes.get(box),
            "offer": offer,
            "latest": latest == (seat, box),
        }

    def row(box: str) -> dict[str, Any]:
        cells = [cell(seat, box) for seat in range(len(cards))]
        return {"box": box, "label": LABELS[box], "about": wording.ABOUT[box], "cells": cells}

    return {
        "players": [(name, seat == turn, seat in dropped) for seat, name in enumerate(names)],
        "sections": [[row(box) for box in section] for section in (UPPER, LOWER)],
        "cards": cards,
    }
