"""The parts that a lobby, a clock and their results share."""

from collections.abc import Mapping
from html import escape
from typing import NamedTuple

from django.urls import reverse
from django.utils.safestring import SafeString

from games.kit.words import counted, ordinal
from games.lobby.live.screens import Part
from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament.state import Stage
from games.poker.engine.tournament.view import Standing, TournamentView


class ShownLevel(NamedTuple):
    number: int
    seconds: int
    blinds: Blinds | None
    is_current: bool


def structure(view: TournamentView) -> Part:
    config, is_on = view.config, view.stage in (Stage.RUNNING, Stage.PAUSED)
    levels = [
        ShownLevel(config.number_of(index), level.seconds, level.blinds, is_on and index == view.level)
        for index, level in enumerate(config.levels)
    ]
    return Part("poker/tournaments/levels.html", {"config": config, "levels": levels})


def prizes(view: TournamentView) -> Part:
    total = sum(view.payouts)
    rows = [(prize, float(share / total)) for prize, share in zip(view.prizes, view.payouts, strict=True)]
    return Part("poker/tournaments/prizes.html", {"prizes": rows, "pool": view.pool})


def standings(view: TournamentView, table_ids: Mapping[int, str]) -> Part:
    is_over = view.stage is Stage.FINISHED
    tables = {number: reverse("play", args=[table_id]) for number, table_id in table_ids.items()}
    rows = (
        _row(rank, player, tables, stage=view.stage, has_prizes=bool(view.pool))
        for rank, player in enumerate(view.ranked, 1)
    )
    context = {"rows": SafeString("".join(rows)), "is_over": is_over, "has_prizes": bool(view.pool)}
    return Part(
        "poker/tournaments/standings.html", context | {"has_begun": view.stage is not Stage.REGISTERING}
    )


def _row(rank: int, player: Standing, tables: Mapping[int, str], *, stage: Stage, has_prizes: bool) -> str:
    """There are up to 200, and every hand changes them, so this is no template."""
    rebuys = player.entries - 1
    notes = {"bot": player.bot, "left": player.has_left, counted(rebuys, "rebuy"): rebuys}
    note = ", ".join(words for words, applies in notes.items() if applies)
    prize = f"{player.prize:,}" if player.prize else ""
    if stage is Stage.FINISHED:
        cells = [prize] if has_prizes else []
    elif stage is Stage.REGISTERING:
        cells = []
    elif player.chair:
        number = player.chair.table
        cells = [f'<a href="{tables[number]}?watch=yes">Table {number}</a>', f"{player.chips:,}"]
    else:
        cells = ["Out", prize and f"wins {prize}"]
    look = (
        "won" if player.place == 1 else "finished" if player.place and stage is not Stage.FINISHED else "in"
    )
    return (
        f'<tr class="{look}"><td class="number">{ordinal(player.place) if player.place else rank}</td>'
        f'<th scope="row">{escape(player.name)} <span class="muted small">{note}</span></th>'
        + "".join(f'<td class="number">{cell}</td>' for cell in cells)
        + "</tr>"
    )
