"""What High Card's API routes take and give."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, WithJsonSchema

from games.highcard.engine.setup import MOST_ROUNDS, Setup
from games.highcard.records import BotGame
from games.kit.errors import InvalidInput
from games.kit.words import quote
from games.lobby.web.schemas import Request, Seed, Title, example

# Left to the engine, whose refusal names the card.
Deck = Annotated[
    Any,
    WithJsonSchema(
        {"anyOf": [{"type": "array", "items": {"type": "integer"}}, {"const": "standard"}, {"type": "null"}]}
    ),
]


class PlayIn(Request):
    model_config = example(deck=[5, 2, 1, 8, 7, 3], shuffle=False)
    own_limits = ("deck",)
    deck: Deck = Field(None, description="1 to 52 if left out.")
    names: list[str] = Field(["A", "B"], description="2 to 26, all different.")
    shuffle: bool = Field(True, description="As random.Random(seed).shuffle does.")
    seed: Seed = None
    extra_cards: str = Field("drop", description="drop or deal.")
    ties: str = Field("pot", description="pot or war.")
    face_down: int | None = Field(None, description="Only with war; 3 if left out.")
    leftover: str = Field("discard", description="discard or split.")
    winnings: str = Field("pile", description="pile or hand.")
    pickup: str | None = Field(
        None, description="Only with hand: laid (if left out), winner_first or shuffled."
    )
    compare: str = Field("high", description="high or low.")
    scoring: str = Field("cards", description="cards or value.")
    end: str | None = Field(
        None, description="first_empty (usual with pile) or last_standing (usual with hand)."
    )
    strategies: list[str] | None = Field(
        None, description="For each player: top, highest, lowest, random or counter."
    )
    max_rounds: int | None = Field(None, description=f"Up to {MOST_ROUNDS:,}; 10,000 if left out.")

    def setup(self) -> Setup:
        if not isinstance(self.deck, list | str | None):
            raise InvalidInput(
                f"A deck is a list of whole numbers or “standard”, not {quote(self.deck)}.", field="deck"
            )
        return Setup.of(
            **{name: value for name, value in self if value is not None and name not in ("seed", "title")}
        )


class SavePlayIn(PlayIn):
    title: Title = ""


class RoundOut(BaseModel):
    played: dict[str, int] = Field(description="Each player's first card.")
    winner: str | None
    pot_size: int = Field(description="After the round.")


class PlayOut(BaseModel):
    outcome: str = Field(description="win, tie, cycle or capped.")
    winner: str | None
    scores: dict[str, int]
    rounds: int = Field(description="For a cycle, the round after which a position first repeats.")
    pot: int = Field(description="Cards left in it.")
    period: int | None
    seed: str
    log: list[RoundOut]

    @classmethod
    def of(cls, played: BotGame) -> Self:
        outcome = played.game.outcome()
        assert outcome
        return cls(
            outcome=outcome.kind,
            winner=outcome.winner,
            scores=outcome.scores,
            rounds=outcome.rounds,
            pot=outcome.pot,
            period=outcome.period,
            seed=str(played.seed),
            log=[
                RoundOut(played=each.played, winner=each.winner, pot_size=each.pot_size)
                for each in played.game.log
            ],
        )
