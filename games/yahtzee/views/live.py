"""A game in play, or a scorepad, as the parts of its page."""

from collections.abc import Mapping, Sequence

from django.http import QueryDict

from games.kit.words import somebody_else, upper_first
from games.lobby.live.records import GameView
from games.lobby.live.screens import Part, Parts, Screen
from games.yahtzee import services, wording
from games.yahtzee.engine.coach import Option, differs_from_points
from games.yahtzee.engine.game import ROLLS_A_TURN, Score
from games.yahtzee.forms import MoveForm, ScorepadForm
from games.yahtzee.live.view import YahtzeeView
from games.yahtzee.records import SCOREPAD
from games.yahtzee.views import pad
from games.yahtzee.views.scorecard import Sheet, lay_out

HINTS_SHOWN = 5

Table = GameView[YahtzeeView]


def shared_parts(live: Table) -> Parts:
    view = live.view
    sheet = _sheet(live, turn=view.seat, offers={})
    standings = {
        "standings": [(player, card.total) for player, card in zip(sheet.players, view.cards, strict=True)],
        "winners": view.winners,
        "sound": _sound(live),
    }
    about = {
        "rules": wording.rules_in_use(view.rules),
        "hinted": [live.names[seat] for seat in view.hinted],
        "is_pad": live.kind == SCOREPAD,
    }
    return {
        "standings": Part("yahtzee/standings.html", standings),
        "about": Part("yahtzee/about.html", about),
    }


def screen(live: Table, query: QueryDict) -> Screen:
    return _pad_screen(live, query) if live.kind == SCOREPAD else _game_screen(live)


def move(sent: QueryDict, game_id: str, visitor: int, version: int) -> None:
    services.act_on_page(game_id, visitor=visitor, version=version, action=MoveForm(sent).to_action())


def _game_screen(live: Table) -> Screen:
    view, headline, news = live.view, _headline(live), _news(live)
    turn = {
        "headline": headline,
        "news": news,
        "turn": _turn(view) if live.in_play else 0,
        "turns": len(view.rules.variant.boxes),
        "your_turn": view.your_turn,
        "dice": view.dice,
        "held": view.held,
        "scored": view.last_box.dice if isinstance(view.last_box, Score) else (),
        "roll_key": _roll_key(view),
        "rolls_left": view.rolls_left,
        "rolls_made": ROLLS_A_TURN - view.rolls_left,
        "can_roll": view.can_roll,
        "can_hint": view.your_turn and bool(view.dice) and not view.hint,
        "can_take_back": view.can_take_back,
    }
    card = {
        "sheet": _sheet(live, turn=view.seat, offers=view.boxes),
        "choosing": view.your_turn,
        "form": "move",
    }
    parts = {
        "turn": Part("yahtzee/turn.html", turn),
        "card": Part("yahtzee/card.html", card),
        "coaching": Part("yahtzee/hint.html", _hint(view.hint or ())),
    }
    status = " ".join([news, f"{headline}.", *map(str, view.dice)])
    return Screen(parts, your_turn=view.your_turn, status=status)


def _hint(options: Sequence[Option]) -> dict[str, object]:
    is_to_win = bool(options) and options[0].chance is not None
    return {
        "options": options[:HINTS_SHOWN],
        "goal": "win" if is_to_win else "",
        "scores_most": differs_from_points(options) if is_to_win else None,
    }


def _pad_screen(live: Table, query: QueryDict) -> Screen:
    view, form, news = live.view, ScorepadForm(query), _news(live)
    entry = pad.dice_entry(live, form)
    foot = {
        "entry": entry,
        "news": news,
        "verdict": "" if live.in_play else _headline(live),
        "undoing": wording.undoing(live.names, view.last_box) if view.last_box and view.can_take_back else "",
    }
    card = {
        "sheet": _sheet(live, turn=entry.seat, offers=entry.offers),
        "choosing": bool(entry.rolled),
        "form": "entering",
        "yours": pad.own_seats(live) if live.in_play else [],
    }
    parts = {
        "turn": Part("yahtzee/pad.html", foot),
        "card": Part("yahtzee/card.html", card),
        "keypad": Part("yahtzee/keypad.html", {"keypad": pad.keypad(live, form)}),
    }
    return Screen(parts, your_turn=False, status=news)


def _sheet(live: Table, *, turn: int, offers: Mapping[str, int]) -> Sheet:
    return lay_out(
        live.names,
        live.view.cards,
        turn=turn if live.in_play else None,
        offers=offers,
        latest=live.view.last_box,
        chances=live.view.chances,
        dropped=[seat.number for seat in live.seats if seat.closed],
        seats=live.seats,
    )


def _headline(live: Table) -> str:
    view = live.view
    if not live.in_play:
        return wording.result(live.names, view.cards, view.winners)
    has_one_seat = sum(seat.yours for seat in live.seats) == 1
    return (
        "Your turn"
        if view.your_turn and has_one_seat
        else f"{upper_first(somebody_else(live.names[view.seat]))} to play"
    )


def _news(live: Table) -> str:
    return wording.describe(live.names, live.view.last_box) if live.view.last_box else ""


def _turn(view: YahtzeeView) -> int:
    return len(view.cards[view.seat].boxes) + 1


def _roll_key(view: YahtzeeView) -> str:
    """It changes with each roll and with nothing else, so held dice stay held until then."""
    return f"{view.seat}-{_turn(view)}-{view.rolls_left}"


def _sound(live: Table) -> str:
    view = live.view
    if not live.in_play:
        return "win"
    if view.dice:
        return f"dice {_roll_key(view)}"
    return f"score {sum(len(card.boxes) for card in view.cards)}"
