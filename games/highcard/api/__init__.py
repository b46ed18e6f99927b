"""High Card's API routes."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.highcard import services
from games.highcard.api.schemas import PlayIn, PlayOut, SavePlayIn
from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.saved.api import created
from games.lobby.saved.records import SaveRequest
from games.lobby.saved.schemas import SavedOut
from games.lobby.web.schemas import REFUSALS

router = Router()


@router.post("play", response={200: PlayOut, **REFUSALS})
def play_a_game(request: HttpRequest, body: PlayIn) -> PlayOut:
    """Classic War is the standard deck, with ties by war and winnings to the hand."""
    return PlayOut.of(services.play(body.setup(), body.seed))


@router.post("play/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def play_and_save_a_game(request: HttpRequest, body: SavePlayIn) -> HttpResponse:
    played = services.play(body.setup(), body.seed)
    return created(request, services.save(played, SaveRequest(token_holder(request), body.title)))
