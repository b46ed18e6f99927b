"""The equity calculator."""

from django.http import HttpRequest
from ninja import Router

from games.lobby.web.schemas import REFUSALS
from games.poker.api.schemas.equity import EquityIn, EquityOut, PlayerEquityOut
from games.poker.equity.variants import parse_question
from games.poker.services import equity as services

router = Router()


@router.post("equity", response={200: EquityOut, **REFUSALS})
def work_out_equity(request: HttpRequest, body: EquityIn) -> EquityOut:
    """Exact wherever the work allows, and otherwise sampled."""
    answer = services.calculate(parse_question(body.ranges, body.board, body.dead, body.variant), body.seed)
    players = [PlayerEquityOut.of(player) for player in answer.players]
    return EquityOut(exact=answer.exact, samples=answer.samples, seed=str(answer.seed), players=players)
