"""A game is its moves so far. An action checks the rules and gives a move, and `apply` writes it down."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from games.kit.chance import Source, secure_source
from games.kit.errors import IllegalMove, require_between, require_choice
from games.kit.words import listed, quote
from games.yahtzee.engine.dice import Dice, roll
from games.yahtzee.engine.scorecard import Scorecard
from games.yahtzee.engine.scoring import CATEGORIES, JOKERS, LABELS, Position

MOST_PLAYERS, ROLLS_A_TURN = 6, 3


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
class Drop:
    seat: int


@dataclass(frozen=True)
class TakeBack:
    seat: int


Move = Roll | Score | Drop | TakeBack


@dataclass(frozen=True)
class Game:
    cards: tuple[Scorecard, ...]
    joker: str
    seat: int = 0
    """Whose turn it is."""
    dice: Dice = ()
    held: tuple[int, ...] = ()
    rolls_left: int = ROLLS_A_TURN
    dropped: frozenset[int] = frozenset()
    moves: tuple[Roll | Score | Drop, ...] = ()
    """Those that stand. A box that was taken back is not among them."""

    @classmethod
    def new(cls, players: int, joker: str = "forced", moves: Iterable[Move] = ()) -> Self:
        require_between(players, 1, MOST_PLAYERS, field="players", what="The number of players")
        require_choice(joker, JOKERS, field="joker", what="joker rule")
        return reduce(cls.apply, moves, cls((Scorecard(),) * players, joker))

    @property
    def position(self) -> Position:
        return self.cards[self.seat].position(self.joker)

    @property
    def is_over(self) -> bool:
        return all(card.is_full or seat in self.dropped for seat, card in enumerate(self.cards))

    @property
    def winners(self) -> list[int]:
        totals = {seat: card.total for seat, card in enumerate(self.cards) if seat not in self.dropped}
        return [seat for seat, total in totals.items() if total == max(totals.values())]

    @property
    def last_box(self) -> Score | None:
        """The box that can be taken back: the last one filled, if no die has been rolled since."""
        last = next((move for move in reversed(self.moves) if not isinstance(move, Drop)), None)
        return last if isinstance(last, Score) and last.seat not in self.dropped else None

    def legal_actions(self) -> tuple[bool, dict[str, int]]:
        """Whether the player may roll, and the boxes that they may fill."""
        return bool(self.rolls_left) and not self.is_over, self.position.boxes(self.dice) if self.dice else {}

    def roll(self, hold: Collection[int] = (), source: Source = secure_source) -> Roll:
        if not self.legal_actions()[0]:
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
        """On a scorepad any card can be filled at any time, since the real table keeps the order."""
        position = self._open_card(seat, category).position(self.joker)
        if category not in (boxes := position.boxes(dice)):
            allowed = listed([LABELS[box] for box in boxes], "or")
            raise IllegalMove(f"This joker must go in {allowed}.", field="category")
        return Score(seat, category, boxes[category], position.yahtzee_bonus(dice), dice)

    def write_points(self, seat: int, category: str, points: int, *, extra_yahtzee: bool = False) -> Score:
        """A score that only an extra yahtzee can make gets its bonus unasked."""
        possible = self._open_card(seat, category).possible(category, self.joker)
        possible = [(each, bonus) for each, bonus in possible if bonus or not extra_yahtzee]
        if not possible:
            raise IllegalMove(
                f"No yahtzee bonus can go with {LABELS[category]} on this card.", field="points"
            )
        for each, bonus in possible:
            if each == points:
                return Score(seat, category, points, bonus, ())
        takes = _spelt({each for each, _ in possible})
        raise IllegalMove(
            f"{LABELS[category]} cannot hold {quote(points)}. It takes {takes}.", field="points"
        )

    def take_back(self) -> TakeBack:
        if self.last_box is None:
            raise IllegalMove("A box can be taken back only until the next roll.")
        return TakeBack(self.last_box.seat)

    def apply(self, move: Move) -> Self:
        if isinstance(move, TakeBack):
            last = self.last_box
            return self.new(len(self.cards), self.joker, [each for each in self.moves if each is not last])
        game = replace(self, moves=(*self.moves, move))
        match move:
            case Roll():
                return replace(game, dice=move.dice, held=move.held, rolls_left=self.rolls_left - 1)
            case Score():
                card = self.cards[move.seat]
                card = Scorecard({**card.boxes, move.category: move.points}, card.yahtzee_bonus + move.bonus)
                cards = (*self.cards[: move.seat], card, *self.cards[move.seat + 1 :])
                return replace(game, cards=cards)._next_turn()
            case Drop():
                game = replace(game, dropped=self.dropped | {move.seat})
                return game._next_turn() if move.seat == self.seat else game

    def _next_turn(self) -> Self:
        playing = [seat for seat in range(len(self.cards)) if seat not in self.dropped]
        seat = min(playing, key=lambda seat: len(self.cards[seat].boxes), default=0)
        return replace(self, seat=seat, dice=(), held=(), rolls_left=ROLLS_A_TURN)

    def _open_card(self, seat: int, category: str) -> Scorecard:
        card = self.cards[require_between(seat, 0, len(self.cards) - 1, field="seat", what="The seat")]
        if require_choice(category, CATEGORIES, field="category", what="category") in card.boxes:
            raise IllegalMove(f"{LABELS[category]} is already filled.", field="category")
        return card


def _spelt(scores: set[int]) -> str:
    """`0, 3 or 6`, or `0 or 5 to 30`."""
    run = [score for score in sorted(scores) if {score - 1, score + 1} & scores]
    if len(run) > 6 and run[-1] - run[0] == len(run) - 1:
        return listed([*map(str, sorted(scores - set(run))), f"{run[0]} to {run[-1]}"], "or")
    return listed([str(score) for score in sorted(scores)], "or")
