"""A saved roll, or the replay of a finished game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.lobby.accounts.visitors import visitor_of
from games.lobby.live import services as live
from games.lobby.live.records import GameView
from games.lobby.live.views import form_fields
from games.lobby.saved.records import Record
from games.yahtzee import services, wording
from games.yahtzee.engine.dice import Dice
from games.yahtzee.engine.game import Roll, Score
from games.yahtzee.forms import ReplayForm, ScorepadForm
from games.yahtzee.live.view import YahtzeeView
from games.yahtzee.records import ROLL, SCOREPAD, Entry
from games.yahtzee.views import pad, review
from games.yahtzee.views.scorecard import lay_out
from games.yahtzee.views.tools import score_rows


def show(request: HttpRequest, record: Record) -> HttpResponse:
    if record.summary.kind == ROLL:
        return _roll(request, record)
    return _replay(request, record)


def _roll(request: HttpRequest, record: Record) -> HttpResponse:
    roll = services.read_roll(record)
    context = {"record": record, "rolled": roll.dice, "scores": score_rows(roll)}
    return render(request, "yahtzee/saved_roll.html", context)


def _replay(request: HttpRequest, record: Record) -> HttpResponse:
    log, names = services.read_log(record), record.names
    table = live.view_of(record.summary.id, visitor_of(request))
    own_seats = [seat.number for seat in table.seats if seat.yours]
    last, form = len(log.entries), ReplayForm(request.GET)
    step, seat = form.step(last=last), form.seat(len(names), usual=min(own_seats, default=0))
    game, final = log.game_after(step), log.game_after(last)
    entry = log.entries[step - 1] if step else None
    is_scorepad = record.summary.kind == SCOREPAD
    is_reviewed = step == last and final.cards[seat].is_full
    context = {
        "record": record,
        "step": step,
        "last": last,
        "verdict": wording.verdict(names, final),
        "rules": wording.rules_in_use(final.rules),
        "hinted": [names[each] for each in log.hinted],
        "news": wording.describe(names, entry) if entry else "The cards are blank.",
        "rolled": _dice_of(entry) or game.dice,
        "held": game.held,
        "log": [(wording.describe(names, each), _dice_of(each)) for each in log.entries],
        "sheet": lay_out(
            names, game.cards, latest=game.last_box if step < last else None, dropped=game.dropped
        ),
        "seat": seat,
        "standing": review.among_perfect_games(final, seat) if is_reviewed else None,
        # A scorepad does not know which dice were kept.
        "review": review.luck_and_mistakes(final, seat) if is_reviewed and not is_scorepad else None,
    }
    if step == last:
        context |= _corrections(request, table)
    return render(request, "yahtzee/saved.html", context)


def _corrections(request: HttpRequest, table: GameView[YahtzeeView]) -> dict[str, object]:
    """What a player can still put right."""
    view, is_scorepad = table.view, table.kind == SCOREPAD
    return {
        "form_fields": form_fields(request, table.version),
        "undoing": wording.undoing(table.names, view.last_box)
        if view.last_box and view.can_take_back
        else "",
        "yours": pad.own_seats(table) if is_scorepad else [],
        "keypad": pad.keypad(table, ScorepadForm(request.GET)) if is_scorepad else None,
    }


def _dice_of(entry: Entry | None) -> Dice:
    return entry.dice if isinstance(entry, Roll | Score) else ()
