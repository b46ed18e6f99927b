from collections.abc import Sequence
from typing import Literal, Self

from pydantic import BaseModel, Field

from games.poker.histories import Skipped
from games.poker.histories.history import HandHistory


class NetOut(BaseModel):
    name: str
    net: str | None = Field(description="A decimal number, after rake. Null where the file cannot tell.")


class HistoryOut(BaseModel):
    id: str = Field(description="The site's own. Ids can repeat.")
    format: Literal[
        "phh",
        "pokerstars",
        "ggpoker",
        "pokernow",
        "wpn",
        "ignition",
        "winamax",
        "ipoker",
        "888",
        "partypoker",
    ]
    variant: Literal["holdem", "omaha"]
    limit: Literal["no", "pot"]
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
    def of(cls, read: Sequence[HandHistory | Skipped]) -> Self:
        hands = [_hand_out(each) for each in read if isinstance(each, HandHistory)]
        skipped = [
            SkippedOut(file=each.file, line=each.line, reason=each.reason)
            for each in read
            if isinstance(each, Skipped)
        ]
        return cls(hands=hands, skipped=skipped)


def _hand_out(hand: HandHistory) -> HistoryOut:
    players = [NetOut(name=name, net=None if net is None else str(net)) for name, net in hand.results.items()]
    return HistoryOut.model_validate(
        {
            "id": hand.id,
            "format": hand.format,
            "variant": hand.variant.name,
            "limit": hand.limit.value,
            "players": players,
            "unit": hand.unit,
            "disputed": hand.disputed,
        }
    )
