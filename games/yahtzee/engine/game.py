"""A game is its moves so far. An action checks the rules and gives a move, and `apply` writes it down."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from games.kit.chance import Source, secure_source
from games.kit.errors import IllegalMove, require_between, require_choice
from games.kit.words import listed, quote
from games.yahtzee.engine.dice import Dice, roll
from games.yahtzee.engine.scorecard import Points, Scorecard
from games.yahtzee.engine.scoring import Position
from games.yahtzee.engine.variants import LABELS, Rules

ROLLS_A_TURN = 3
OFFICIAL = Rules()


@dataclass(frozen=True)
class Roll:
    seat: int
    dice: Dice
    held: tuple[int, ...]
    """The places of the dice that were not rolled."""


@dataclass(frozen=True)
class Score:
    seat: int
    category: str
    points: int
    bonus: int
    dice: Dice
    """Empty if only the score was written down."""


@dataclass(frozen=True)
class Correction:
    """A filled box of a scorepad is changed."""

    seat: int
    category: str
    points: int | None
    """None empties the box."""
    bonus: int


@dataclass(frozen=True)
class Drop:
    seat: int


@dataclass(frozen=True)
class TakeBack:
    seat: int


Move = Roll | Score | Correction | Drop | TakeBack


@dataclass(frozen=True)
class Game:
    cards: tuple[Scorecard, ...]
    rules: Rules
    seat: int = 0
    """Whose turn it is."""
    dice: Dice = ()
    held: tuple[int, ...] = ()
    rolls_left: int = ROLLS_A_TURN
    dropped: frozenset[int] = frozenset()
    moves: tuple[Roll | Score | Correction | Drop, ...] = ()
    """Those that stand. A box that was taken back is not among them."""

    @classmethod
    def new(cls, players: int, rules: Rules = OFFICIAL, moves: Iterable[Move] = ()) -> Self:
        return reduce(cls.apply, moves, cls((Scorecard(rules),) * players, rules))

    @property
    def position(self) -> Position:
        return self.cards[self.seat].position

    @property
    def playing(self) -> list[int]:
        """The seats of those who have not left."""
        return [seat for seat in range(len(self.cards)) if seat not in self.dropped]

    @property
    def is_over(self) -> bool:
        return all(self.cards[seat].is_full for seat in self.playing)

    @property
    def winners(self) -> list[int]:
        totals = {seat: self.cards[seat].total for seat in self.playing}
        return [seat for seat, total in totals.items() if total == max(totals.values())]

    @property
    def last_box(self) -> Score | Correction | None:
        """What can be taken back: the last box written, if no die has been rolled since."""
        last = next((move for move in reversed(self.moves) if not isinstance(move, Drop)), None)
        return last if isinstance(last, Score | Correction) and last.seat not in self.dropped else None

    def legal_actions(self) -> tuple[bool, dict[str, int]]:
        """Whether the player may roll, and the boxes that they may fill."""
        can_roll = self.rolls_left > 0 and not self.is_over
        boxes = self.position.boxes(self.dice) if self.dice else {}
        return can_roll, boxes

    def roll(self, hold: Collection[int] = (), source: Source = secure_source) -> Roll:
        can_roll, _ = self.legal_actions()
        if not can_roll:
            raise IllegalMove(
                "The game is over." if self.is_over else "That was the third roll. Choose a box."
            )
        held = tuple(sorted({require_between(at, 0, 4, field="hold", what="A die's place") for at in hold}))
        if held and not self.dice:
            raise IllegalMove("There are no dice to hold before the first roll.", field="hold")
        if len(held) == 5:
            raise IllegalMove("All five dice are held. Let one go, or choose a box.", field="hold")
        fresh = iter(roll(5 - len(held), source))
        return Roll(self.seat, tuple(self.dice[at] if at in held else next(fresh) for at in range(5)), held)

    def score(self, category: str) -> Score:
        if not self.dice:
            raise IllegalMove("The game is over." if self.is_over else "Roll the dice first.")
        return self.write_dice(self.seat, category, self.dice)

    def write_dice(self, seat: int, category: str, dice: Dice) -> Score:
        """The move that puts these dice in a box. Any card will do, since a scorepad keeps no turns."""
        position = self._open_card(seat, category).position
        if category not in (boxes := position.boxes(dice)):
            allowed = listed([LABELS[box] for box in boxes], "or")
            raise IllegalMove(f"This joker must go in {allowed}.", field="category")
        return Score(
            seat=seat,
            category=category,
            points=boxes[category],
            bonus=position.yahtzee_bonus(dice),
            dice=dice,
        )

    def write_points(self, seat: int, category: str, points: int, *, extra_yahtzee: bool = False) -> Score:
        """The move that puts points in a box. If only an extra Yahtzee scores them, its bonus is added."""
        possible = self._open_card(seat, category).possible(category)
        found = _find_score(category, possible, points, extra_yahtzee=extra_yahtzee)
        return Score(seat=seat, category=category, points=found.points, bonus=found.bonus, dice=())

    def correct(
        self, seat: int, category: str, points: int | None, *, extra_yahtzee: bool = False
    ) -> Correction:
        """The move that changes a filled box, or with no points empties it."""
        card = self._card(seat, category)
        if category not in card.boxes:
            raise IllegalMove(
                f"{LABELS[category]} is empty, so there is nothing to change.", field="category"
            )
        if points is None:
            return Correction(seat=seat, category=category, points=None, bonus=0)
        found = _find_score(category, card.possible(category), points, extra_yahtzee=extra_yahtzee)
        return Correction(seat=seat, category=category, points=found.points, bonus=found.bonus)

    def take_back(self) -> TakeBack:
        if self.last_box is None:
            raise IllegalMove("A box can be taken back only until the next roll.")
        return TakeBack(self.last_box.seat)

    def apply(self, move: Move) -> Self:
        if isinstance(move, TakeBack):
            last = self.last_box
            return self.new(len(self.cards), self.rules, [each for each in self.moves if each is not last])
        game = replace(self, moves=(*self.moves, move))
        match move:
            case Roll():
                return replace(game, dice=move.dice, held=move.held, rolls_left=self.rolls_left - 1)
            case Score() | Correction():
                points = None if move.points is None else Points(move.points, move.bonus)
                card = self.cards[move.seat].with_box(move.category, points)
                cards = (*self.cards[: move.seat], card, *self.cards[move.seat + 1 :])
                return replace(game, cards=cards)._next_turn()
            case Drop():
                game = replace(game, dropped=self.dropped | {move.seat})
                return game._next_turn() if move.seat == self.seat else game

    def _next_turn(self) -> Self:
        seat = min(self.playing, key=lambda seat: len(self.cards[seat].written), default=0)
        return replace(self, seat=seat, dice=(), held=(), rolls_left=ROLLS_A_TURN)

    def _card(self, seat: int, category: str) -> Scorecard:
        require_between(seat, 0, len(self.cards) - 1, field="seat", what="The seat")
        require_choice(category, self.rules.variant.boxes, field="category", what="category")
        return self.cards[seat]

    def _open_card(self, seat: int, category: str) -> Scorecard:
        card = self._card(seat, category)
        if category in card.boxes:
            raise IllegalMove(f"{LABELS[category]} is already filled.", field="category")
        return card


def _find_score(category: str, possible: Iterable[Points], points: int, *, extra_yahtzee: bool) -> Points:
    allowed = [each for each in possible if each.bonus or not extra_yahtzee]
    if not allowed:
        raise IllegalMove(f"No yahtzee bonus can go with {LABELS[category]} on this card.", field="points")
    for each in allowed:
        if each.points == points:
            return each
    takes = _list_scores({each.points for each in allowed})
    raise IllegalMove(f"{LABELS[category]} cannot hold {quote(points)}. It takes {takes}.", field="points")


def _list_scores(scores: set[int]) -> str:
    """The scores as `0, 3 or 6`, or with a long run as `0 or 5 to 30`."""
    run = [score for score in sorted(scores) if {score - 1, score + 1} & scores]
    if len(run) > 6 and run[-1] - run[0] == len(run) - 1:
        return listed([*map(str, sorted(scores - set(run))), f"{run[0]} to {run[-1]}"], "or")
    return listed([str(score) for score in sorted(scores)], "or")
