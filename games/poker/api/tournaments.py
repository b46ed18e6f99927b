"""Tournaments, and prize equity."""

from django.http import HttpRequest
from django.urls import reverse
from ninja import Router, Status

from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.saved.records import SaveRequest
from games.lobby.web.schemas import REFUSALS
from games.poker.api.schemas import tournaments as schemas
from games.poker.api.schemas.tournaments import TournamentOut
from games.poker.services import icm
from games.poker.services import tournaments as services

router = Router()


@router.post("icm", response={200: schemas.IcmOut, **REFUSALS})
def work_out_prize_equity(request: HttpRequest, body: schemas.IcmIn) -> schemas.IcmOut:
    return schemas.IcmOut(equities=icm.equities(body.stacks, body.prizes))


@router.post("tournaments", auth=Token(), response={201: TournamentOut, **REFUSALS})
def open_a_tournament(request: HttpRequest, body: schemas.TournamentIn) -> Status[TournamentOut]:
    """The host joins like anybody else. Its tables are played as any others are."""
    save_request = SaveRequest(token_holder(request), body.title)
    opened = services.open_tournament(body.config(), save_request, bots=body.bots, starts_at=body.starts_at)
    return Status(201, look_at_a_tournament(request, opened))


@router.get("tournaments/{id}", response={200: TournamentOut, **REFUSALS})
def look_at_a_tournament(request: HttpRequest, id: str) -> TournamentOut:
    live = services.lobby(id, Token()(request))
    url = request.build_absolute_uri(reverse("play", args=[id]))
    return TournamentOut.of(
        live.view, id=id, url=url, title=live.title, version=live.version, hosting=live.hosting
    )


@router.post("tournaments/{id}/join", auth=Token(), response={200: TournamentOut, **REFUSALS})
def register_for_a_tournament(request: HttpRequest, id: str, body: schemas.RegisterIn) -> TournamentOut:
    services.join(id, token_holder(request), body.name)
    return look_at_a_tournament(request, id)


@router.post("tournaments/{id}/requests", auth=Token(), response={200: TournamentOut, **REFUSALS})
def ask_in_a_tournament(request: HttpRequest, id: str, body: schemas.TournamentRequestIn) -> TournamentOut:
    services.ask(id, token_holder(request), body.request, name=body.name, bot=body.bot, players=body.players)
    return look_at_a_tournament(request, id)
