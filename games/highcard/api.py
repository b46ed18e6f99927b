from django.http import HttpRequest
from ninja import Router, Status

from games.highcard import services
from games.highcard.schemas import PlayIn, PlayOut, SavePlayIn
from games.lobby.api import created
from games.lobby.records import Saver
from games.lobby.schemas import REFUSALS, SavedOut
from games.lobby.visitors import Token, token_holder

router = Router()


@router.post("play", response={200: PlayOut, **REFUSALS})
def play_a_game(request: HttpRequest, body: PlayIn) -> PlayOut:
    """Classic War is the standard deck, with ties by war and winnings to the hand."""
    return PlayOut.of(services.play(body.setup(), body.seed))


@router.post("play/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def play_and_save_a_game(request: HttpRequest, body: SavePlayIn) -> Status[SavedOut]:
    played = services.play(body.setup(), body.seed)
    return created(request, services.save(played, Saver(token_holder(request), body.title)))
