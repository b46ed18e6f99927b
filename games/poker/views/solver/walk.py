"""Walking a solution's tree."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from django.http import HttpRequest

from games.kit.errors import require_choice
from games.lobby.throttling.gate import costly
from games.lobby.web.pages import spreadsheet
from games.poker.equity import Range
from games.poker.equity.combos import HANDS, NAMES, number_of
from games.poker.forms.solver import WalkForm
from games.poker.solver import marking
from games.poker.solver.betting import Kind
from games.poker.solver.lines import Position, require_decision
from games.poker.solver.solution import first_players_equity
from games.poker.solver.spot import STREETS
from games.poker.views.picker import PICKER_DECK
from games.poker.views.solver import tables
from games.poker.views.solver.shown import PLAYERS, Shown, steps, verdicts

RARE = 0.002
"""A solve spends little on a line that it takes less often than this, so it says little about it."""


def context(request: HttpRequest, shown: Shown) -> dict[str, object]:
    """What `poker/solver/walk.html` takes; or else `download`, a response."""
    form = WalkForm(request.GET)
    with costly():
        positions = list(shown.start.along(form.steps()))
        position, spot = positions[-1], shown.question.spot
        if form.value("download"):
            require_decision(position.point)
            return {"download": spreadsheet("strategy", _rows(tables.Decision(position)))}
        equity = first_players_equity(shown.answer.street.spot)
        found: dict[str, object] = {
            "shown": shown,
            "players": zip(
                PLAYERS, (shown.answer.ev, spot.pot - shown.answer.ev), (equity, 1 - equity), strict=True
            ),
            "position": position,
            "line": ",".join(position.line),
            "steps": steps(positions),
            "behind": position.street.spot.stack - position.point.higher,
            "solved_again": STREETS[position.street.spot.street] if position.deals else "",
            "is_rare": _is_rare(positions),
            **_played(shown),
        }
        if position.point.is_decision:
            found |= _decision(position, form.value("cell"), shown.question.played)
        elif position.point.kind is Kind.DEAL:
            found |= _deal(position)
        else:
            found["ending"] = _ending(position.point.kind)
        if form.value("text"):
            found["range_texts"] = list(zip(PLAYERS, _range_texts(position), strict=True))
    return found


def _decision(position: Position, cell: str, played: marking.Played | None) -> dict[str, object]:
    decision, own = tables.Decision(position), ""
    if played and played.cards and played.player == position.point.kind:
        own = NAMES[HANDS[number_of(played.cards)]]
    is_on_the_line = played and tuple(played.line[: len(position.line)]) == position.line
    whole, (made, draws) = decision.whole(), decision.by_kind()
    hand = (
        require_choice(cell, NAMES, field="cell", what="hand of the grid")
        if cell
        else own or decision.heaviest_hand()
    )
    return {
        "to_act": PLAYERS[position.point.kind],
        "actions": [
            (choice, chance, ",".join([*position.line, choice.action]))
            for choice, chance in zip(decision.choices, whole.mix.chances, strict=True)
        ],
        "taken": "".join(played.line[len(position.line) :][:1]) if played and is_on_the_line else "",
        "choices": decision.choices,
        "whole": whole,
        "cells": decision.cells(),
        "cell": hand,
        "hands": NAMES,
        "combos": decision.combos(hand),
        "own_cards": played.cards if played and own else (),
        "made": made,
        "draws": draws,
    }


def _deal(position: Position) -> dict[str, object]:
    rows = list(tables.card_rows(position))
    lines = {row.card: row.line for row in rows}
    return {
        "next_street": STREETS[position.street.spot.street + 1],
        "next_cards": [(card, lines.get(card)) for card in PICKER_DECK],
        "card_rows": rows,
        "menus": list(zip(("OOP", "IP, after a check"), tables.next_choices(position), strict=False)),
    }


def _ending(kind: Kind) -> str:
    if kind is Kind.SHOWDOWN:
        return "The hand goes to a showdown."
    return f"The player {PLAYERS[kind is Kind.FIRST_FOLDED].lower()} takes the pot."


def _played(shown: Shown) -> dict[str, object]:
    if not (played := shown.question.played):
        return {}
    positions = list(marking.as_far_as_it_goes(shown.start, played.line))
    return {
        "played": played,
        "played_steps": steps(positions),
        "verdicts": verdicts(marking.marks(positions, played), shown),
        "leaves_the_tree": len(positions) <= len(played.line),
    }


def _is_rare(positions: Sequence[Position]) -> bool:
    chances = [
        before.frequencies[before.actions.index(after.line[-1])]
        for before, after in pairwise(positions)
        if before.point.is_decision
    ]
    return bool(min(chances, default=1) < RARE)


def _range_texts(position: Position) -> list[str]:
    """To the nearest per cent of each range's likeliest combo."""
    return [str(Range((weights / max(weights.max(), 1e-300)).round(2))) for weights in position.weights]


def _rows(decision: tables.Decision) -> Iterator[list[object]]:
    labels = [choice.label for choice in decision.choices]
    yield ["Combo", "Weight", "Equity", "EV", *labels, *(f"{label} EV" for label in labels)]
    for combo in decision.combos():
        numbers = [combo.weight, combo.equity, combo.ev, *combo.mix.chances, *combo.values]
        yield [combo.name, *("" if math.isnan(number) else round(number, 4) + 0 for number in numbers)]
