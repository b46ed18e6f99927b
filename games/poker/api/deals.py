"""Dealing, judging and hunting, and saving what they show."""

from django.http import HttpRequest, HttpResponse
from ninja import Router

from games.lobby.accounts.visitors import Token, token_holder
from games.lobby.saved.api import created
from games.lobby.saved.records import SaveRequest
from games.lobby.saved.schemas import SavedOut
from games.lobby.web.schemas import REFUSALS
from games.poker.api.schemas.deals import (
    DealIn,
    DealOut,
    HuntIn,
    HuntOut,
    SaveDealIn,
    SaveHuntIn,
    SaveShowdownIn,
    ShowdownIn,
    ShowdownOut,
)
from games.poker.services import deals as services

router = Router()


@router.post("showdown", response={200: ShowdownOut, **REFUSALS})
def judge_a_showdown(request: HttpRequest, body: ShowdownIn) -> ShowdownOut:
    """Who wins, and why. With a board of three or four cards, who is ahead."""
    return ShowdownOut.of(services.judge_typed(body.board, body.hands, body.names, body.variant))


@router.post("deal", response={200: DealOut, **REFUSALS})
def deal_to_the_river(request: HttpRequest, body: DealIn) -> DealOut:
    """A seed deals the same cards in every release."""
    dealt = services.deal_to_river(body.players, body.seed, body.variant)
    return DealOut.of(dealt.showdown, seed=str(dealt.seed))


@router.post("hunt", response={200: HuntOut, **REFUSALS})
def deal_until_a_hand_wins(request: HttpRequest, body: HuntIn) -> HuntOut:
    """For Hold'em only. Stops after two seconds if the hand has not won by then."""
    report = _hunt(body)
    return HuntOut(
        found=report.showdown is not None,
        deals=report.deals,
        hands_per_second=report.hands_per_second,
        seed=str(report.seed),
        deal=ShowdownOut.of(report.showdown) if report.showdown else None,
    )


@router.post("showdown/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_showdown(request: HttpRequest, body: SaveShowdownIn) -> HttpResponse:
    showdown = services.judge_typed(body.board, body.hands, body.names, body.variant)
    return created(request, services.save_showdown(showdown, SaveRequest(token_holder(request), body.title)))


@router.post("deal/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_deal(request: HttpRequest, body: SaveDealIn) -> HttpResponse:
    dealt = services.deal_to_river(body.players, body.seed, body.variant)
    return created(request, services.save_deal(dealt, SaveRequest(token_holder(request), body.title)))


@router.post("hunt/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_hunt(request: HttpRequest, body: SaveHuntIn) -> HttpResponse:
    return created(request, services.save_hunt(_hunt(body), SaveRequest(token_holder(request), body.title)))


def _hunt(body: HuntIn) -> services.HuntReport:
    return services.hunt(
        players=body.players, hand=body.hand, seed=body.seed, start=body.start, max_deals=body.max_deals
    )
