"""A game in play as one visitor sees it. Nothing is hidden: a die is decided only when it is rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.yahtzee.engine import Option, winning
from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.game import Correction, Score
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.variants import Rules
from games.yahtzee.records import LiveState


@dataclass(frozen=True)
class YahtzeeView:
    rules: Rules
    seat: int
    """Whose turn it is."""
    your_turn: bool
    dice: Dice
    held: tuple[int, ...]
    rolls_left: int
    can_roll: bool
    boxes: Mapping[str, int]
    """What the dice would score in each box that they may go in."""
    can_take_back: bool
    cards: tuple[Scorecard, ...]
    last_box: Score | Correction | None
    winners: tuple[int, ...]
    chances: tuple[float, ...]
    """Each seat's chance of winning, near the end."""
    hinted: tuple[int, ...]
    hint: tuple[Option, ...] | None
    moves: int
    notice: str


def view_for(state: LiveState, seats: Sequence[int], *, scorepad: bool) -> YahtzeeView:
    """The view of whoever plays these seats."""
    game, last_box = state.game, state.game.last_box
    your_turn = game.seat in seats and not game.is_over
    can_roll, boxes = game.legal_actions()
    hint = None
    if your_turn and state.shows_hint:
        hint = tuple(winning.advise_player(game))
    return YahtzeeView(
        rules=game.rules,
        seat=game.seat,
        your_turn=your_turn,
        dice=game.dice,
        held=game.held,
        rolls_left=game.rolls_left,
        can_roll=your_turn and can_roll and not scorepad,
        boxes=boxes,
        can_take_back=last_box is not None and last_box.seat in seats,
        cards=game.cards,
        last_box=last_box,
        winners=tuple(game.winners) if game.is_over else (),
        chances=state.chances,
        hinted=state.hinted,
        hint=hint,
        moves=len(game.moves),
        notice=state.notice,
    )
