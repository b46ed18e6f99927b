"""A game that people play, or keep score of. It hides nothing: a die is decided only when it is rolled."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.utils import timezone

from games.kit.errors import IllegalMove, InvalidInput, require_choice
from games.lobby.errors import Forbidden
from games.lobby.live import records
from games.lobby.live.records import Change, Live, Seat
from games.lobby.records import Event, Json
from games.yahtzee import repository, wording
from games.yahtzee.engine import advise, bots
from games.yahtzee.engine.dice import Dice, places_of
from games.yahtzee.engine.game import Drop, Game, Move, Score

GAME, SCOREPAD = "game", "scorepad"
BOT_PAUSE = timedelta(seconds=0.8)
TAKE_BACK_PAUSE = timedelta(seconds=2.5)
"""A bot's first roll ends the chance to take a box back, so it waits longer after a person."""


@dataclass(frozen=True)
class Action:
    """What a player asks for: `roll`, `score`, `take_back` or `hint`."""

    name: str
    hold: Sequence[int] = ()
    keep: Sequence[int] = ()
    category: str = ""
    # On a scorepad:
    seat: int | None = None
    dice: Dice = ()
    points: int | None = None
    extra_yahtzee: bool = False


class Dealer(records.Dealer):
    format_version = repository.FORMAT_VERSION
    can_drop = True

    def bots(self, live: Live) -> Mapping[str, str]:
        return wording.BOTS if live.kind == GAME else {}

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        return _change(Game.new(len(seats), setup["joker"]), seats, {"hinted": [], "hint_at": None}, [])

    def reseat(self, live: Live, seat: int) -> Change:
        if live.seats[seat].closed:
            return _after(live, _game(live), Drop(seat))
        return replace(_change(_game(live), live.seats, live.state, []), asks_anew=False)

    def step(self, live: Live) -> Change:
        game = _game(live)
        return _after(live, game, bots.next_move(game, bots.BOTS[live.seats[game.seat].bot]))

    def view(self, live: Live, seats: Sequence[int]) -> Json:
        game = _game(live)
        yours, last = game.seat in seats and not game.is_over, game.last_box
        can_roll, boxes = game.legal_actions()
        hint = yours and live.state["hint_at"] == len(game.moves)
        return {
            "seat": game.seat,
            "your_turn": yours,
            "dice": list(game.dice),
            "held": list(game.held),
            "rolls_left": game.rolls_left,
            "can_roll": yours and can_roll and live.kind == GAME,
            "boxes": boxes,
            "can_take_back": bool(last and last.seat in seats and not (game.is_over and live.kind == GAME)),
            "cards": [
                {**vars(card), "upper": card.upper, "upper_bonus": card.upper_bonus, "total": card.total}
                for card in game.cards
            ],
            "last_box": repository.to_event(last).data if last else None,
            "winners": game.winners if game.is_over else [],
            "hinted": live.state["hinted"],
            "hint": [vars(each) for each in advise(game.dice, game.rolls_left, game.position)]
            if hint
            else None,
            "moves": len(game.moves),
        }


def act(live: Live, visitor: int, action: Action) -> Change | None:
    game, seats = _game(live), live.seats_of(visitor)
    allowed = ["roll", "score", "take_back", "hint"] if live.kind == GAME else ["score", "take_back"]
    require_choice(action.name, allowed, field="action")
    if not seats:
        raise Forbidden("You have no seat in this game.")
    if game.is_over and (live.kind, action.name) != (SCOREPAD, "take_back"):
        raise IllegalMove("The game is over.")

    move: Move
    if action.name == "take_back":
        move = game.take_back()
    elif live.kind == SCOREPAD:
        move = _written(game, action)
    elif action.dice or action.points is not None:
        raise InvalidInput(
            "Dice and points are entered only on a scorepad.", field="dice" if action.dice else "points"
        )
    elif game.seat not in seats:
        raise IllegalMove(f"It is {live.seats[game.seat].name}'s turn.")
    elif action.name == "hint":
        return _hint(live, game)
    elif action.name == "roll":
        move = game.roll([*action.hold, *places_of(action.keep, game.dice)])
    else:
        move = game.score(action.category)
    if move.seat not in seats:
        raise Forbidden("That is not your card.")
    return _after(live, game, move)


def _written(game: Game, action: Action) -> Score:
    seat = game.seat if action.seat is None else action.seat
    if bool(action.dice) == (action.points is not None):
        raise InvalidInput("Give either the dice or the points.", field="points")
    if action.points is None:
        return game.write_dice(seat, action.category, action.dice)
    return game.write_points(seat, action.category, action.points, extra_yahtzee=action.extra_yahtzee)


def _hint(live: Live, game: Game) -> Change | None:
    if not game.dice:
        raise IllegalMove("Roll the dice first.")
    if live.state["hint_at"] == len(game.moves):
        return None
    hints = {"hinted": sorted({*live.state["hinted"], game.seat}), "hint_at": len(game.moves)}
    return replace(_change(game, live.seats, hints, [Event("hint", {"seat": game.seat})]), asks_anew=False)


def _game(live: Live) -> Game:
    return repository.from_state(len(live.seats), live.setup, live.state["moves"])


def _after(live: Live, game: Game, move: Move) -> Change:
    return _change(game.apply(move), live.seats, {**live.state, "hint_at": None}, [repository.to_event(move)])


def _change(game: Game, seats: Sequence[Seat], hints: Json, log: Sequence[Event]) -> Change:
    pause = TAKE_BACK_PAUSE if game.last_box and not seats[game.last_box.seat].bot else BOT_PAUSE
    return Change(
        state={**hints, "moves": repository.to_state(game)},
        result=repository.to_result([seat.name for seat in seats], game, hinted=bool(hints["hinted"])),
        log=log,
        over=game.is_over,
        due=timezone.now() + pause if seats[game.seat].bot and not game.is_over else None,
    )
