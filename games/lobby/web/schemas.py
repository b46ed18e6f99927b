"""The shapes that every game's API routes share."""

from typing import Annotated, Any, ClassVar

from pydantic import BaseModel, ConfigDict, Field, WithJsonSchema, model_validator

from games.kit.errors import InvalidInput
from games.kit.words import quote

LONGEST_LIST = 2000
"""Well above what any route takes, so that a list a little too long is refused in its route's own words."""


class Request(BaseModel):
    """A request's body. It is strict, so that `true` is not 1 and a misspelt option is never ignored."""

    model_config = ConfigDict(extra="forbid", strict=True)
    own_limits: ClassVar[tuple[str, ...]] = ()
    """Lists that may be longer, and whose length is checked before their items by whatever reads them."""

    @model_validator(mode="before")
    @classmethod
    def _bounded(cls, body: Any) -> Any:
        """The body with at most one unknown field. A list that is far too long is refused.

        Pydantic describes every fault that it finds, which for a huge body takes seconds.
        """
        if not isinstance(body, dict):
            return body
        names = [field.alias or name for name, field in cls.model_fields.items()]
        known = {name: body[name] for name in names if name in body}
        for name, value in known.items():
            if isinstance(value, list) and len(value) > LONGEST_LIST and name not in cls.own_limits:
                message = f"The field {quote(name)} has {len(value):,} items, which is far too many."
                raise InvalidInput(message, code="too_large", field=name)
        unknown = next((name for name in body if name not in known), None)
        return known if unknown is None else {**known, unknown: body[unknown]}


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
