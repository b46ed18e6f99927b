"""Saved games as the API gives them."""

import json
from datetime import datetime
from typing import Any, Self

from django.http import HttpRequest
from django.urls import reverse
from ninja.responses import NinjaJSONEncoder
from pydantic import BaseModel, Field

from games.lobby.saved.records import Record, Summary


class SummaryOut(BaseModel):
    id: str
    url: str = Field(description="The game's permanent page.")
    game: str
    kind: str
    title: str
    players: int
    result: str
    winners: list[str]
    winning_hand: str | None
    created: datetime
    in_play: bool

    @classmethod
    def of(cls, request: HttpRequest, summary: Summary, **more: Any) -> Self:
        result = summary.result
        return cls(
            id=summary.id,
            url=request.build_absolute_uri(reverse("saved-game", args=[summary.id])),
            game=summary.game,
            kind=summary.kind,
            title=summary.title,
            players=summary.players,
            result=result.text,
            winners=list(result.winners),
            winning_hand=result.winning_hand or None,
            created=summary.created,
            in_play=summary.in_play,
            **more,
        )


class EventOut(BaseModel):
    kind: str
    seat: int | None
    data: dict[str, Any]


class SavedOut(SummaryOut):
    format_version: int
    names: list[str]
    setup: dict[str, Any]
    log: list[EventOut] = Field(description="The round log, as far as you may see it.")

    @classmethod
    def written(cls, request: HttpRequest, record: Record, raw_log: str) -> str:
        """As JSON. The log goes in as it is stored, since a long one would take seconds to check."""
        rest = cls.of(
            request,
            record.summary,
            format_version=record.format_version,
            names=record.names,
            setup=record.setup,
            log=[],
        )
        fields = json.dumps(rest.model_dump(exclude={"log"}), cls=NinjaJSONEncoder)
        return f'{fields.removesuffix("}")}, "log": {raw_log}}}'
