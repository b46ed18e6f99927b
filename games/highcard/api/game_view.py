"""A game's view, as the API gives it. A card is a number, or text such as `Kh` in a standard deck."""

from typing import Self

from pydantic import BaseModel, Field

from games.highcard.engine.decks import write_card
from games.highcard.live.view import HighCardView
from games.highcard.records import Battles, Deal, Round, SeatLay
from games.lobby.live.schemas import ViewOut

_HIDDEN = "Always null: the cards stay hidden."
_SCORES = "By seat. Null where they would give away unseen cards."


class LayOut(BaseModel):
    seat: int
    up: int | str = Field(description="A number, or text such as Kh in a standard deck.")
    down: list[None] = Field(description="A null for each card laid face down.")

    @classmethod
    def of(cls, lay: SeatLay) -> Self:
        return cls(seat=lay.seat, up=write_card(lay.up), down=[None] * len(lay.down))


class RecentDealOut(BaseModel):
    cards: None = Field(description=_HIDDEN)
    hands: list[int] = Field(description="How many cards each seat holds.")
    piles: list[int] = Field(description="How many are in each seat's pile.")
    scores: list[int] | None = Field(description=_SCORES)
    pot: int = Field(description="How many cards are in it.")

    @classmethod
    def of(cls, deal: Deal) -> Self:
        counts = deal.counts
        return cls(cards=None, hands=counts.hands, piles=counts.piles, scores=counts.scores, pot=counts.pot)


class RecentRoundOut(BaseModel):
    number: int = Field(description="From 1.")
    battles: list[list[LayOut]] = Field(description="The first cards, then each war.")
    winner: int | None = Field(description="A seat, or null if a tie left the pot.")
    won: int = Field(description="How many cards the winner took.")
    pickup: None = Field(description=_HIDDEN)
    hands: list[int] = Field(description="How many cards each seat holds after the round.")
    piles: list[int] = Field(description="How many are in each seat's pile.")
    scores: list[int] | None = Field(description=_SCORES)
    pot: int = Field(description="How many cards are left in it.")

    @classmethod
    def of(cls, played: Round) -> Self:
        return cls(
            number=played.number,
            battles=_battles(played.battles),
            winner=played.winner,
            won=played.won,
            pickup=None,
            hands=played.counts.hands,
            piles=played.counts.piles,
            scores=played.counts.scores,
            pot=played.counts.pot,
        )


class HighCardViewOut(ViewOut[HighCardView]):
    recent: list[RecentRoundOut | RecentDealOut] = Field(
        description="The log's last five entries, oldest first."
    )
    war: list[list[LayOut]] = Field(description="The battles so far of a round that a tie has prolonged.")
    hand_sizes: list[int] = Field(description="By seat.")
    pot: int = Field(description="How many cards are in it.")
    waiting: list[int] = Field(description="The people's seats that have yet to play a card.")
    your_turn: list[int] = Field(description="Those of them that are yours.")
    choices: list[int | str] = Field(description="The cards that the first of your_turn may choose from.")
    copies: list[int] = Field(description="How many of each choice that seat could play.")
    chosen: int | str | None = Field(description="The card that your one seat chose, until it is turned up.")

    @classmethod
    def of(cls, view: HighCardView) -> Self:
        return cls(
            recent=[
                RecentRoundOut.of(entry) if isinstance(entry, Round) else RecentDealOut.of(entry)
                for entry in view.recent
            ],
            war=_battles(view.war),
            hand_sizes=list(view.hand_sizes),
            pot=view.pot,
            waiting=list(view.waiting),
            your_turn=list(view.your_turn),
            choices=[write_card(choice.card) for choice in view.choices],
            copies=[choice.copies for choice in view.choices],
            chosen=None if view.chosen is None else write_card(view.chosen),
        )


def _battles(battles: Battles) -> list[list[LayOut]]:
    return [[LayOut.of(lay) for lay in battle] for battle in battles]
