from typing import Any

from pydantic import BaseModel, Field

from games.lobby.web.schemas import Request, Title, example
from games.poker.services.solver import solving
from games.poker.solver.answer import Question
from games.poker.solver.solution import USUAL_TARGET

_EXAMPLE: dict[str, Any] = {
    "ranges": ["AA, 43s", "KK"],
    "board": "2c 7d 9h Js Qd",
    "pot": 100,
    "stack": 100,
    "bets": {"river": ["all-in"]},
}


class BetsIn(Request):
    """Sizes such as 75% of the pot, or all-in. A street that is left out is checked through."""

    flop: list[str] = []
    turn: list[str] = []
    river: list[str] = []


class SpotIn(Request):
    ranges: list[str] = Field(description="Two: the player who acts first, and then the other.")
    board: str = Field(description="Three to five cards.")
    pot: int
    stack: int = Field(description="The smaller stack behind.")
    bets: BetsIn
    raises: list[str] = Field(
        [], description="3x the bet that is faced; 50% of the pot after calling; all-in."
    )
    target: float = Field(USUAL_TARGET, description="Stop at this exploitability, in per cent of the pot.")

    def question(self) -> Question:
        return solving.read_question(
            ranges=self.ranges,
            board=self.board,
            pot=self.pot,
            stack=self.stack,
            bets=self.bets.model_dump(),
            raises=self.raises,
            target=self.target,
        )


class SolveIn(SpotIn):
    model_config = example(**_EXAMPLE, line=["bet 100"])
    line: list[str] = Field([], description="Actions and cards, from the start to the decision to report.")


class SolutionIn(SpotIn):
    model_config = example(**_EXAMPLE)
    title: Title = ""


class LineIn(BaseModel):
    line: list[str] = Field([], description="Repeated: actions and cards, up to the decision to report.")


class SolveOut(BaseModel):
    exploitability: float = Field(
        description="The mean gain of the two best responses, in per cent of the pot."
    )
    ev: list[float] = Field(description="Each player's chips at the start. They add up to the pot.")
    equity: list[float]
    to_act: int
    actions: list[str]
    strategy: dict[str, list[float]] = Field(description="For each combo, the chance of each action.")
    seconds: float = Field(description="Building and solving.")


class SolutionOut(BaseModel):
    id: str
    url: str
    status: str = Field(description="running, done, cancelled or failed. Only a running one changes.")
    ahead: int = Field(description="The solves that it waits for.")
    curve: list[tuple[int, float]] = Field(
        description="The iterations and the exploitability, at each check."
    )
    answer: SolveOut | None = Field(description="The best so far.")
    solved_again: bool = Field(description="Whether the line ends on a later street, which is not stored.")
