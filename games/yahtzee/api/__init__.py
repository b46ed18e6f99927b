"""Yahtzee's API routes."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from ninja import Router, Status

from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.live.schemas import LiveOut, MovedOut, moved, started
from games.lobby.saved.api import created
from games.lobby.saved.records import SaveRequest
from games.lobby.saved.schemas import SavedOut
from games.lobby.web.schemas import REFUSALS
from games.yahtzee import services
from games.yahtzee.api.game_view import YahtzeeViewOut
from games.yahtzee.api.schemas import (
    AdviceIn,
    AdviceOut,
    MoveIn,
    NewGameIn,
    OptionOut,
    SaveScoreIn,
    ScoreIn,
    ScoresOut,
)
from games.yahtzee.engine import Position, yahtzee_scores
from games.yahtzee.engine.dice import require_dice
from games.yahtzee.engine.variants import Rules, variant_named
from games.yahtzee.records import GAME, SCOREPAD, Action

router = Router()


@router.post("score", response={200: ScoresOut, **REFUSALS})
def score_a_roll(request: HttpRequest, body: ScoreIn) -> dict[str, int]:
    return yahtzee_scores(body.dice, body.variant)


@router.post("advice", response={200: AdviceOut, **REFUSALS}, exclude_unset=True)
def rank_every_choice(request: HttpRequest, body: AdviceIn) -> AdviceOut:
    """Keeping all five dice is listed as scoring them."""
    position = Position.of(
        used=body.used,
        upper=body.upper,
        yahtzee_scored=body.yahtzee_scored,
        joker=body.joker,
        variant=body.variant,
    )
    options = services.advice(require_dice(body.dice), body.rolls_left, position, need=body.need)
    return AdviceOut(options=[OptionOut.of(option) for option in options])


@router.post("score/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_roll(request: HttpRequest, body: SaveScoreIn) -> HttpResponse:
    save_request = SaveRequest(token_holder(request), body.title)
    return created(
        request, services.save_roll(require_dice(body.dice), variant_named(body.variant), save_request)
    )


@router.post("games", auth=Token(), response={201: LiveOut[YahtzeeViewOut], **REFUSALS})
def start_a_game(request: HttpRequest, body: NewGameIn) -> Status[dict[str, Any]]:
    game_id = services.start(
        players=[(each.name, each.who) for each in body.players],
        rules=Rules.of(body.variant, body.joker),
        save_request=SaveRequest(token_holder(request), body.title),
        kind=SCOREPAD if body.scorepad else GAME,
    )
    return started(request, game_id)


@router.post("games/{id}/moves", auth=Token(), response={200: MovedOut[YahtzeeViewOut], **REFUSALS})
def make_a_move(request: HttpRequest, id: str, body: MoveIn) -> dict[str, Any]:
    """Roll, fill a box or change one, take the last box back, or ask for a hint."""
    action = Action(
        name=body.action,
        keep=body.keep,
        category=body.category,
        seat=body.seat,
        dice=() if body.dice is None else require_dice(body.dice),
        points=body.points,
        extra_yahtzee=body.extra_yahtzee,
    )
    visitor = token_holder(request)
    return moved(request, id, lambda: services.act(id, visitor=visitor, version=body.version, action=action))
