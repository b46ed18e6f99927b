"""The forms that start a game or a scorepad."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.kit.errors import InvalidInput
from games.lobby.accounts.names import is_given_out, with_own_name
from games.lobby.accounts.visitors import visitor_of
from games.lobby.clubs.starting import from_club, read_save_request
from games.lobby.live import in_progress
from games.lobby.live.records import FRIEND, PERSON
from games.lobby.registry import game_named
from games.lobby.web.forms import PlayerRow
from games.lobby.web.pages import get_or_post, refused
from games.yahtzee import services, wording
from games.yahtzee.engine.variants import VARIANTS, Rules
from games.yahtzee.forms import SetupForm
from games.yahtzee.records import GAME, MOST_PLAYERS, SCOREPAD, LastGame

UNFINISHED_SHOWN = 2


@get_or_post
def play(request: HttpRequest) -> HttpResponse:
    return _set_up(request, GAME)


@get_or_post
def scorepad(request: HttpRequest) -> HttpResponse:
    return _set_up(request, SCOREPAD)


def _set_up(request: HttpRequest, kind: str) -> HttpResponse:
    form, visitor = SetupForm(request.POST), visitor_of(request)
    rows = form.rows(usual=PERSON)
    if request.method != "POST":
        return render(request, "yahtzee/setup.html", _context(request, kind, rows))
    # A scorepad's keeper need not be playing, so its first seat is theirs only if they invite friends.
    is_playing = kind == GAME or any(row.who == FRIEND for row in rows)
    try:
        players = with_own_name(rows, visitor) if is_playing else rows
        return redirect("play", services.start(players, form.rules(), read_save_request(request), kind=kind))
    except InvalidInput as error:
        return refused(request, "yahtzee/setup.html", _context(request, kind, rows), error)


def _context(request: HttpRequest, kind: str, rows: Sequence[PlayerRow]) -> dict[str, object]:
    """What was sent, or else what the club or the visitor last played."""
    visitor, sent = visitor_of(request), request.POST or request.GET
    starting = from_club(request, "yahtzee", kind)
    if starting:
        last = services.setup_of(starting.last_game) if starting.last_game else LastGame([], Rules())
        usual_rows = _club_rows(kind, last, starting.club.you.name)
    else:
        last = services.last_game(visitor, kind) or LastGame([], Rules())
        usual_rows = _usual_rows(kind, last, visitor)
    unfinished = [each for each in in_progress.games_of(visitor, "yahtzee") if each.kind == kind]
    return {
        "scorepad": kind == SCOREPAD,
        "rows": rows or usual_rows,
        "starting": starting,
        "known": starting.names if starting else services.known_names(visitor),
        "who": services.who_can_play(kind),
        "most": MOST_PLAYERS[kind],
        "variants": VARIANTS.values(),
        "variant": VARIANTS.get(sent.get("variant", ""), last.rules.variant),
        "jokers": wording.JOKERS,
        "joker": sent.get("joker") or (last.rules.joker if last.rules.variant.joker else ""),
        "in_progress": [
            (game_named(each.game), each) for each in unfinished[:UNFINISHED_SHOWN] if not starting
        ],
        "tallies": {} if starting else services.tallies(visitor),
    }


def _usual_rows(kind: str, last: LastGame, visitor: int | None) -> list[PlayerRow]:
    if kind == GAME:
        return with_own_name([PlayerRow("", PERSON), PlayerRow("Robo", "easy")], visitor)
    names = ["" if is_given_out(name) else name for name in last.names]
    return [PlayerRow(name, PERSON) for name in names or ["", ""]]


def _club_rows(kind: str, last: LastGame, own_name: str) -> list[PlayerRow]:
    if kind == GAME:
        return [PlayerRow(own_name, PERSON), PlayerRow("", FRIEND)]
    return _usual_rows(kind, last, None)
