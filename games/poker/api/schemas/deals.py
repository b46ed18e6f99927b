from typing import Any, Self

from pydantic import BaseModel, Field

from games.kit.notation import write_cards
from games.lobby.web.schemas import Request, Seed, Title, example
from games.poker.api.schemas.variants import VariantName
from games.poker.engine import Showdown, Standing


class ShowdownIn(Request):
    model_config = example(board="Jd 9s 4d 6c Qh", hands=["6d Ac", "Ks 6s"], names=["Ann", "Bo"])
    board: str = Field(description="Three to five cards, written as people type them.")
    hands: list[str] = Field(
        description="Two cards for each of up to 23 players, or in Omaha four for up to 11."
    )
    names: list[str] | None = Field(None, description="Player 1, Player 2 and so on if left out.")
    variant: VariantName = "holdem"


class DealIn(Request):
    model_config = example(players=6, seed="42")
    players: int = Field(description="2 to 23, or in Omaha 2 to 11.")
    seed: Seed = None
    variant: VariantName = "holdem"


class HuntIn(Request):
    model_config = example(players=10, hand="straightflush", seed="1")
    players: int = Field(description="2 to 23.")
    seed: Seed = None
    hand: str = Field(description="A category, one of its usual names, or royalflush.")
    max_deals: int | None = Field(None, description="The most deals to try in this call.")
    start: int = Field(0, description="Deals already tried: pass an earlier answer's deals to go on.")


class SaveShowdownIn(ShowdownIn):
    title: Title = ""


class SaveDealIn(DealIn):
    title: Title = ""


class SaveHuntIn(HuntIn):
    title: Title = ""


class StandingOut(BaseModel):
    name: str
    cards: list[str]
    hand: str = Field(description="Such as Pair of Sixes.")
    category: str = Field(description="Such as pair.")
    best: list[str] = Field(description="The five cards that play: made cards, then kickers.")
    kickers: list[str]
    place: int = Field(description="Ties share one: 1, 1, 3.")
    winner: bool
    reason: str

    @classmethod
    def of(cls, player: Standing) -> Self:
        return cls(
            name=player.name,
            cards=write_cards(player.cards),
            hand=player.hand.name,
            category=player.hand.category.slug,
            best=write_cards(player.hand.best),
            kickers=write_cards(player.hand.kickers),
            place=player.place,
            winner=player.winner,
            reason=player.reason,
        )


class ShowdownOut(BaseModel):
    board: list[str]
    complete: bool = Field(description="False before the river, when a winner is only ahead.")
    players: list[StandingOut] = Field(description="In the order given.")

    @classmethod
    def of(cls, showdown: Showdown, **more: Any) -> Self:
        players = [StandingOut.of(player) for player in showdown.players]
        return cls(board=write_cards(showdown.board), complete=showdown.complete, players=players, **more)


class DealOut(ShowdownOut):
    seed: str


class HuntOut(BaseModel):
    found: bool
    deals: int = Field(description="The number of the last deal tried.")
    hands_per_second: int
    seed: str
    deal: ShowdownOut | None
