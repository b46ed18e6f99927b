from django.http import HttpRequest
from ninja import Router, Status

from games.lobby.api import created
from games.lobby.live.api import LiveOut, MovedOut, moved, started
from games.lobby.records import Saver
from games.lobby.schemas import REFUSALS, SavedOut
from games.lobby.visitors import Token, token_holder
from games.yahtzee import services
from games.yahtzee.dealer import GAME, SCOREPAD, Action
from games.yahtzee.engine import Position, advise, yahtzee_scores
from games.yahtzee.engine.dice import require_dice
from games.yahtzee.schemas import AdviceIn, AdviceOut, MoveIn, NewGameIn, SaveScoreIn, ScoreIn, ScoresOut

router = Router()


@router.post("score", response={200: ScoresOut, **REFUSALS})
def score_a_roll(request: HttpRequest, body: ScoreIn) -> dict[str, int]:
    return yahtzee_scores(body.dice)


@router.post("advice", response={200: AdviceOut, **REFUSALS})
def rank_every_choice(request: HttpRequest, body: AdviceIn) -> dict[str, object]:
    """Keeping all five dice is listed as scoring them."""
    position = Position.of(body.used, body.upper, body.yahtzee_scored, body.joker)
    return {"options": [vars(option) for option in advise(body.dice, body.rolls_left, position)]}


@router.post("score/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_roll(request: HttpRequest, body: SaveScoreIn) -> Status[SavedOut]:
    return created(
        request, services.save_roll(require_dice(body.dice), Saver(token_holder(request), body.title))
    )


@router.post("games", auth=Token(), response={201: LiveOut, **REFUSALS})
def start_a_game(request: HttpRequest, body: NewGameIn) -> Status[LiveOut]:
    players, saver = (
        [(each.name, each.who) for each in body.players],
        Saver(token_holder(request), body.title),
    )
    return started(
        request, services.start(players, body.joker, saver, kind=SCOREPAD if body.scorepad else GAME)
    )


@router.post("games/{id}/moves", auth=Token(), response={200: MovedOut, **REFUSALS})
def make_a_move(request: HttpRequest, id: str, body: MoveIn) -> MovedOut:
    """The view has seat, your_turn, dice, rolls_left, boxes (what each would score), cards and winners."""
    dice = () if body.dice is None else require_dice(body.dice)
    action = Action(body.action, dice=dice, **body.model_dump(exclude={"version", "action", "dice"}))
    return moved(request, id, lambda: services.act(id, token_holder(request), body.version, action))
