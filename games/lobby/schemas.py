"""The shapes that every game's API routes share."""

from datetime import datetime
from typing import Annotated, Any, Self

from django.http import HttpRequest
from django.urls import reverse
from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema

from games.lobby.records import Record, Summary


class Request(BaseModel):
    """Strict, so that `true` is not 1 and a misspelt option is never ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)


def example(**body: Any) -> ConfigDict:
    """The request that the reference page shows, and that the tests send."""
    return ConfigDict(json_schema_extra={"examples": [body]})


# Left to `parse_seed`, so that pages and routes refuse a seed in the same words.
Seed = Annotated[
    Any,
    WithJsonSchema({"anyOf": [{"type": "integer"}, {"type": "string"}, {"type": "null"}]}),
    Field(description="A whole number below 2^256, or its digits. A fresh one if left out."),
]
Title = Annotated[str, Field(description="What to call it in the list of saved games.")]


class Fault(BaseModel):
    code: str
    message: str
    field: str | None


class Refusal(BaseModel):
    error: Fault


REFUSALS = dict.fromkeys((400, 401, 403, 404, 413, 429, 503), Refusal)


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
        fields = vars(summary) | {
            "url": request.build_absolute_uri(reverse("saved-game", args=[summary.id])),
            "result": result.text,
            "winners": result.winners,
            "winning_hand": result.winning_hand or None,
        }
        return cls(**fields, **more)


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
    def whole(cls, request: HttpRequest, record: Record) -> Self:
        return cls.of(
            request,
            record.summary,
            format_version=record.format_version,
            names=record.names,
            setup=record.setup,
            log=[vars(event) for event in record.log],
        )
