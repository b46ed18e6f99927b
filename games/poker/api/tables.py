"""Playing at a table, and asking a bot what it would do."""

from dataclasses import replace
from functools import partial
from typing import Any

from django.http import HttpRequest
from ninja import Router, Status

from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.live.schemas import LiveOut, MovedOut, moved, started
from games.lobby.saved.records import SaveRequest
from games.lobby.web.schemas import REFUSALS
from games.poker.api.schemas import tables as schemas
from games.poker.api.schemas.table_view import TableViewOut
from games.poker.engine.hand.referee import view_of
from games.poker.engine.table.config import TableConfig
from games.poker.engine.variants import variant_named
from games.poker.services import tables as services

router = Router()


@router.post("bots/{name}/act", response={200: schemas.ActOut, **REFUSALS})
def ask_a_bot(request: HttpRequest, name: str, body: schemas.ActIn) -> schemas.ActOut:
    view = view_of(body.betting(), body.cards, body.board, variant_named(body.variant))
    action, mix = services.ask_bot(name, replace(view, prizes=tuple(body.prizes)), body.seed)
    policy = [schemas.ChanceOut(action=str(each), probability=chance) for each, chance in mix.items()]
    return schemas.ActOut(action=str(action), policy=policy)


@router.post("tables", auth=Token(), response={201: LiveOut[TableViewOut], **REFUSALS})
def open_a_table(request: HttpRequest, body: schemas.TableIn) -> Status[dict[str, Any]]:
    config = TableConfig(seats=len(body.players), **body.model_dump(exclude={"players", "title"}))
    players = [(player.name, player.who) for player in body.players]
    table_id = services.open_table(config, players, SaveRequest(token_holder(request), body.title))
    return started(request, table_id)


@router.post("tables/{id}/moves", auth=Token(), response={200: MovedOut[TableViewOut], **REFUSALS})
def bet_at_a_table(request: HttpRequest, id: str, body: schemas.BetIn) -> dict[str, Any]:
    visitor = token_holder(request)
    bet = partial(services.bet, id, visitor=visitor, version=body.version, action=body.action)
    return moved(request, id, bet)


@router.post("tables/{id}/requests", auth=Token(), response={200: MovedOut[TableViewOut], **REFUSALS})
def ask_at_a_table(request: HttpRequest, id: str, body: schemas.RequestIn) -> dict[str, Any]:
    """Anything but a bet. To leave, or to add or remove a player, hand the seat over."""
    visitor = token_holder(request)
    ask = partial(
        services.ask,
        id,
        visitor=visitor,
        request=body.request,
        hand=body.hand,
        amount=body.amount,
        cards=body.cards,
    )
    return moved(request, id, ask)


@router.post("tables/{id}/rules", auth=Token(), response={200: MovedOut[TableViewOut], **REFUSALS})
def change_a_tables_rules(request: HttpRequest, id: str, body: schemas.RulesIn) -> dict[str, Any]:
    """For the host. The new rules start with the next hand."""
    sent, visitor = body.model_dump(exclude_unset=True), token_holder(request)
    return moved(request, id, partial(services.change_rules, id, visitor, lambda old: replace(old, **sent)))
