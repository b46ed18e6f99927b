from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field

from games.poker.histories import Hand, Skipped


class NetOut(BaseModel):
    name: str
    net: str | None = Field(description="A decimal number, after rake. Null where the file cannot tell.")


class HistoryOut(BaseModel):
    id: str = Field(description="The site's own. Ids can repeat.")
    format: Literal["phh", "pokerstars", "ggpoker", "pokernow"]
    players: list[NetOut] = Field(description="From the button's left.")
    unit: str = Field(description="A currency's code, or play, tournament, here or chips.")
    disputed: bool = Field(description="Whether our judge would have paid the showdown otherwise.")


class SkippedOut(BaseModel):
    file: str
    line: int
    reason: str


class HistoriesOut(BaseModel):
    hands: list[HistoryOut]
    skipped: list[SkippedOut]

    @classmethod
    def of(cls, read: Sequence[Hand | Skipped]) -> Self:
        hands = [
            {
                **{name: getattr(hand, name) for name in ("id", "format", "unit", "disputed")},
                "players": [
                    {"name": name, "net": None if net is None else str(net)}
                    for name, net in hand.results.items()
                ],
            }
            for hand in read
            if isinstance(hand, Hand)
        ]
        return cls.model_validate(
            {"hands": hands, "skipped": [each._asdict() for each in read if isinstance(each, Skipped)]}
        )
