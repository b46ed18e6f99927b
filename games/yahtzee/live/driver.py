"""Who may move, when bots move, and what each move stores. The rules are in `engine.game`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone

from games.kit.errors import IllegalMove, InvalidInput, require_choice
from games.lobby.errors import Forbidden, Stale
from games.lobby.live.records import Change, GameDriver, LiveGame, Seat
from games.lobby.records import Json
from games.yahtzee import wording
from games.yahtzee.engine import bots, winning
from games.yahtzee.engine.dice import places_of
from games.yahtzee.engine.game import Correction, Drop, Game, Move, Roll, Score
from games.yahtzee.engine.scorecard import Points, Scorecard
from games.yahtzee.engine.variants import LABELS
from games.yahtzee.live.view import YahtzeeView, view_for
from games.yahtzee.records import GAME, SCOREPAD, Action, Entry, Hint, LiveState
from games.yahtzee.repository.codecs.games import read_rules, read_state, write_result, write_state
from games.yahtzee.repository.codecs.log import write_entry

ACTIONS = {GAME: ["roll", "score", "take_back", "hint"], SCOREPAD: ["score", "correct", "take_back"]}
BOT_PAUSE = timedelta(seconds=0.8)
TAKE_BACK_PAUSE = timedelta(seconds=2.5)
"""A bot's first roll ends the chance to take a box back, so it waits longer after a person."""


class YahtzeeDriver(GameDriver[YahtzeeView]):
    can_drop = True

    def bots(self, live: LiveGame) -> Mapping[str, str]:
        return wording.BOTS if live.kind == GAME else {}

    def seats_to_move(self, live: LiveGame) -> Sequence[int]:
        return [read_state(live).game.seat]

    def begin(self, kind: str, setup: Json, seats: Sequence[Seat]) -> Change:
        return _change_to(LiveState(Game.new(len(seats), read_rules(setup))), seats)

    def reseat(self, live: LiveGame, seat: int) -> Change:
        state = read_state(live)
        if live.seats[seat].closed:
            return _make_move(state, live.seats, Drop(seat))
        return replace(_change_to(state, live.seats), outdates_moves=False)

    def step(self, live: LiveGame) -> Change:
        state = read_state(live)
        bot = bots.BOTS[live.seats[state.game.seat].bot]
        return _make_move(state, live.seats, bots.next_move(state.game, bot))

    def recover(self, live: LiveGame) -> Change | None:
        """A bot that cannot move gives its seat up, to whoever it stood in for or else to anybody."""
        state = read_state(live)
        stuck = live.seats[state.game.seat]
        if not stuck.bot:
            return None
        seats = [replace(seat, bot="") if seat is stuck else seat for seat in live.seats]
        notice = (
            f"The bot could not play for {stuck.name}, through a fault on our side, and has left the seat."
        )
        return replace(_change_to(replace(state, notice=notice), seats), seats=seats)

    def view(self, live: LiveGame, seats: Sequence[int]) -> YahtzeeView:
        return view_for(read_state(live), seats, scorepad=live.kind == SCOREPAD)


def act(live: LiveGame, visitor: int, action: Action) -> Change | None:
    """The change that a visitor's action makes, or None if it makes none."""
    state = read_state(live)
    game, own_seats = state.game, live.seats_of(visitor)
    require_choice(action.name, ACTIONS[live.kind], field="action")
    if not own_seats:
        raise Forbidden("You have no seat in this game.")
    if game.is_over and action.name not in ("take_back", "correct"):
        raise IllegalMove("The game is over.")

    move: Move
    if action.name == "take_back":
        move = game.take_back()
    elif action.name == "correct":
        move = _correction(game, action)
    elif live.kind == SCOREPAD:
        move = _scorepad_entry(game, action)
    elif action.dice or action.points is not None:
        field = "dice" if action.dice else "points"
        raise InvalidInput("Dice and points are entered only on a scorepad.", field=field)
    elif game.seat not in own_seats:
        raise IllegalMove(wording.not_your_turn(live.seats[game.seat].name))
    elif action.name == "hint":
        return _give_hint(state, live.seats)
    elif action.name == "roll":
        move = game.roll([*action.hold, *places_of(action.keep, game.dice)])
    else:
        move = game.score(action.category)
    if move.seat not in own_seats:
        raise Forbidden("That is not your card.")
    if isinstance(move, Correction) and game.apply(move).cards == game.cards:
        return None
    return _make_move(state, live.seats, move)


def names_its_card(live: LiveGame, action: Action) -> bool:
    """Whether the action is for one box, and so means the same whatever else has been written on the pad."""
    return live.kind == SCOREPAD and action.name in ("score", "correct") and action.seat is not None


def write_box(live: LiveGame, visitor: int, action: Action) -> Change | None:
    """The change that such an action makes. None if it is done already, and `Stale` if it comes too late."""
    if action.seat is None or action.seat not in live.seats_of(visitor):
        return act(live, visitor, action)
    card = read_state(live).game.cards[action.seat]
    there = card.written.get(action.category)
    if action.name == "correct":
        is_emptied_already = there is None and action.points is None
        return None if is_emptied_already else act(live, visitor, action)
    if there is None:
        return act(live, visitor, action)
    if _is_repeat(action, card, there):
        return None
    raise Stale(
        f"{LABELS[action.category]} is already filled for {live.seats[action.seat].name}, "
        f"with {there.points}, so this score was not written."
    )


def _is_repeat(action: Action, card: Scorecard, there: Points) -> bool:
    if action.dice:
        before = card.with_box(action.category, None).position
        return before.boxes(action.dice).get(action.category) == there.points
    return action.points == there.points and (there.bonus > 0 or not action.extra_yahtzee)


def _scorepad_entry(game: Game, action: Action) -> Score:
    seat = game.seat if action.seat is None else action.seat
    if action.dice and action.points is None:
        return game.write_dice(seat, action.category, action.dice)
    if action.points is not None and not action.dice:
        return game.write_points(seat, action.category, action.points, extra_yahtzee=action.extra_yahtzee)
    raise InvalidInput("Give either the dice or the points.", field="points")


def _correction(game: Game, action: Action) -> Correction:
    if action.seat is None:
        raise InvalidInput("Say whose card is to be changed.", field="seat")
    if action.dice:
        raise InvalidInput("A box is changed by its points, not by dice.", field="dice")
    return game.correct(action.seat, action.category, action.points, extra_yahtzee=action.extra_yahtzee)


def _give_hint(state: LiveState, seats: Sequence[Seat]) -> Change | None:
    game = state.game
    if not game.dice:
        raise IllegalMove("Roll the dice first.")
    if state.shows_hint:
        return None
    after = replace(
        state, hinted=tuple(sorted({*state.hinted, game.seat})), hint_at=len(game.moves), notice=""
    )
    return replace(_change_to(after, seats, [Hint(game.seat)]), outdates_moves=False)


def _make_move(state: LiveState, seats: Sequence[Seat], move: Move) -> Change:
    """The change that a move makes. It also clears the hint and the notice."""
    game = state.game.apply(move)
    chances = state.chances if isinstance(move, Roll) else _chances_of_winning(game)
    return _change_to(LiveState(game, hinted=state.hinted, chances=chances), seats, [move])


def _chances_of_winning(game: Game) -> tuple[float, ...]:
    if not winning.is_near_the_end(game):
        return ()
    chances = winning.chances_of_winning(game)
    return tuple(chances.get(seat, 0.0) for seat in range(len(game.cards)))


def _change_to(state: LiveState, seats: Sequence[Seat], log: Sequence[Entry] = ()) -> Change:
    return Change(
        state=write_state(state),
        result=write_result([seat.name for seat in seats], state),
        log=[write_entry(entry) for entry in log],
        over=state.game.is_over,
        due=_next_bot_move(state.game, seats),
    )


def _next_bot_move(game: Game, seats: Sequence[Seat]) -> datetime | None:
    """When the bot whose turn it is will move. None if it is no bot's turn."""
    if game.is_over or not seats[game.seat].bot:
        return None
    if game.last_box and not seats[game.last_box.seat].bot:
        return timezone.now() + TAKE_BACK_PAUSE
    return timezone.now() + BOT_PAUSE
