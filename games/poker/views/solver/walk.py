"""Walking a solution's tree."""

import math
from collections.abc import Iterator

from django.http import HttpRequest, HttpResponse

from games.kit.errors import require_choice
from games.kit.words import listed
from games.lobby.throttling.gate import costly
from games.lobby.web.pages import spreadsheet
from games.poker.equity import Range
from games.poker.equity.combos import HANDS, NAMES, number_of
from games.poker.forms.solver import WalkForm
from games.poker.solver import marking
from games.poker.solver.betting import Kind
from games.poker.solver.lines import Position, require_decision
from games.poker.solver.solution import first_players_equity
from games.poker.solver.spot import STREETS, Spot
from games.poker.views.picker import PICKER_DECK
from games.poker.views.solver import tables
from games.poker.views.solver.shown import PLAYERS, Shown, steps, verdicts


def context(request: HttpRequest, shown: Shown) -> dict[str, object]:
    """What `poker/solver/walk.html` takes."""
    form = WalkForm(request.GET)
    with costly():
        positions = list(shown.start.along(form.steps()))
        position, spot = positions[-1], shown.question.spot
        equity = first_players_equity(shown.answer.street.spot)
        found: dict[str, object] = {
            "shown": shown,
            "players": zip(
                PLAYERS, (shown.answer.ev, spot.pot - shown.answer.ev), (equity, 1 - equity), strict=True
            ),
            "position": position,
            "line": ",".join(position.line),
            "steps": steps(positions, shown.decimals),
            "behind": position.street.spot.stack - position.point.higher,
            "solved_again": STREETS[position.street.spot.street] if position.deals else "",
            "decimals": shown.decimals,
            **_played(shown),
        }
        if position.point.is_decision:
            found |= _decision(position, form.value("cell"), shown)
        elif position.point.kind is Kind.DEAL:
            found |= _deal(position, shown.decimals)
        else:
            found["ending"] = _ending(position.point.kind)
        if form.value("text"):
            found["range_texts"] = list(zip(PLAYERS, _range_texts(position), strict=True))
    return found


def wants_download(request: HttpRequest) -> bool:
    return bool(WalkForm(request.GET).value("download"))


def download(request: HttpRequest, shown: Shown) -> HttpResponse:
    """The strategy at the end of the line, as CSV."""
    with costly():
        *_, position = shown.start.along(WalkForm(request.GET).steps())
        require_decision(position.point)
        return spreadsheet("strategy", _rows(position, shown.decimals))


def _decision(position: Position, cell: str, shown: Shown) -> dict[str, object]:
    decision, played, own = tables.Decision(position, shown.decimals), shown.question.played, ""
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


def _deal(position: Position, decimals: int) -> dict[str, object]:
    rows = list(tables.card_rows(position, decimals))
    lines = {row.card: row.line for row in rows}
    return {
        "next_street": STREETS[position.street.spot.street + 1],
        "next_cards": [(card, lines.get(card)) for card in PICKER_DECK],
        "card_rows": rows,
        "menus": list(
            zip(("OOP", "IP, after a check"), tables.next_choices(position, decimals), strict=False)
        ),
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
        "played_steps": steps(positions, shown.decimals),
        "verdicts": verdicts(marking.marks(positions, played), shown),
        "lacking": listed(_lacking(shown.question.spot), "or"),
        "leaves_the_tree": len(positions) <= len(played.line),
    }


def _lacking(spot: Spot) -> list[str]:
    unbet = [f"bets on the {STREETS[street]}" for street in range(spot.street, 3) if not spot.bets[street]]
    return unbet if spot.raises else [*unbet, "raises"]


def _range_texts(position: Position) -> list[str]:
    """To the nearest per cent of each range's likeliest combo."""
    return [str(Range((weights / max(weights.max(), 1e-300)).round(2))) for weights in position.weights]


def _rows(position: Position, decimals: int) -> Iterator[list[object]]:
    decision = tables.Decision(position, decimals)
    labels = [choice.label for choice in decision.choices]
    yield ["Combo", "Weight", "Equity", "EV", *labels, *(f"{label} EV" for label in labels)]
    for combo in decision.combos():
        ev, *values = (chips / 10**decimals for chips in (combo.ev, *combo.values))
        numbers = [combo.weight, combo.equity, ev, *combo.mix.chances, *values]
        # Adding 0 turns -0.0 into 0.0.
        yield [combo.name, *("" if math.isnan(number) else round(number, 4) + 0 for number in numbers)]
