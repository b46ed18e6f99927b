"""Settling a hand's pots, and refereeing its betting."""

from django.http import HttpRequest
from ninja import Router

from games.kit.errors import blame
from games.kit.notation import parse_cards
from games.lobby.web.schemas import REFUSALS
from games.poker.api.schemas.pots import PotsIn, PotsOut, RefereeIn, RefereeOut, StakeIn
from games.poker.engine.hand.referee import referee
from games.poker.engine.hand.settlement import Contribution, settle
from games.poker.engine.variants import variant_named

router = Router()


# Generated clients name their methods after the ids of operations, so these keep their released ones.
@router.post(
    "pots", operation_id="games_poker_api_tables_settle_the_pots", response={200: PotsOut, **REFUSALS}
)
def settle_the_pots(request: HttpRequest, body: PotsIn) -> PotsOut:
    """Amounts are whole numbers of the smallest unit."""
    stakes = [_contribution(player, seat) for seat, player in enumerate(body.players)]
    with blame("board"):
        board = parse_cards(body.board)
    with blame("second_board"):
        second_board = parse_cards(body.second_board)
    variant = variant_named(body.variant)
    return PotsOut.of(settle(stakes, board, body.chip, variant=variant, second_board=second_board))


@router.post(
    "referee", operation_id="games_poker_api_tables_referee_a_hand", response={200: RefereeOut, **REFUSALS}
)
def referee_a_hand(request: HttpRequest, body: RefereeIn) -> RefereeOut:
    """Runs the actions, and says what is legal next or how the hand ended."""
    betting = body.betting(straddle=body.straddle, bomb_pot=body.bomb_pot)
    hand = referee(betting, body.hands, body.board, variant_named(body.variant), body.second_board)
    if betting.to_act is None:
        return RefereeOut(finished=True, stacks=hand.ending().stacks)
    legal = betting.legal_actions()
    return RefereeOut(
        finished=False,
        stacks=betting.stacks,
        to_act=betting.to_act,
        call=legal.call,
        min_raise_to=legal.min_raise_to,
        max_raise_to=legal.max_raise_to,
    )


def _contribution(player: StakeIn, seat: int) -> Contribution:
    with blame(f"players.{seat}.cards"):
        cards = parse_cards(player.cards or "")
    return Contribution(
        name=player.name, put_in=player.put_in, folded=player.folded, cards=cards, place=player.place
    )
