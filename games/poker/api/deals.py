from django.http import HttpRequest
from ninja import Router, Status

from games.lobby.api import created
from games.lobby.records import Saver
from games.lobby.schemas import REFUSALS, SavedOut
from games.lobby.visitors import Token, token_holder
from games.poker.schemas.deals import (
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
    return ShowdownOut.of(services.judge_typed(body.board, body.hands, body.names))


@router.post("deal", response={200: DealOut, **REFUSALS})
def deal_to_the_river(request: HttpRequest, body: DealIn) -> DealOut:
    """A seed deals the same cards in every release."""
    dealt = services.deal_to_river(body.players, body.seed)
    return DealOut.of(dealt.showdown, seed=str(dealt.seed))


@router.post("hunt", response={200: HuntOut, **REFUSALS})
def deal_until_a_hand_wins(request: HttpRequest, body: HuntIn) -> HuntOut:
    """Stops after two seconds if the hand has not won by then."""
    report = _hunt(body)
    return HuntOut(
        found=report.showdown is not None,
        deals=report.deals,
        hands_per_second=report.hands_per_second,
        seed=str(report.seed),
        deal=ShowdownOut.of(report.showdown) if report.showdown else None,
    )


@router.post("showdown/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_showdown(request: HttpRequest, body: SaveShowdownIn) -> Status[SavedOut]:
    showdown = services.judge_typed(body.board, body.hands, body.names)
    return created(request, services.save_showdown(showdown, Saver(token_holder(request), body.title)))


@router.post("deal/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_deal(request: HttpRequest, body: SaveDealIn) -> Status[SavedOut]:
    dealt = services.deal_to_river(body.players, body.seed)
    return created(request, services.save_deal(dealt, Saver(token_holder(request), body.title)))


@router.post("hunt/save", auth=Token(), response={201: SavedOut, **REFUSALS})
def save_a_hunt(request: HttpRequest, body: SaveHuntIn) -> Status[SavedOut]:
    return created(request, services.save_hunt(_hunt(body), Saver(token_holder(request), body.title)))


def _hunt(body: HuntIn) -> services.HuntReport:
    return services.hunt(body.players, body.hand, body.seed, start=body.start, max_deals=body.max_deals)
