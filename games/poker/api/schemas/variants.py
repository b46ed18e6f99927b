"""The fields that choose the game, on every route that has them."""

from typing import Annotated

from pydantic import Field

VariantName = Annotated[str, Field(description="holdem or omaha.")]
LimitName = Annotated[
    str | None, Field(description="no or pot. By default no for Hold'em, and pot for Omaha.")
]
