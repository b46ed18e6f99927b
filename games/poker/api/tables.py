from django.http import HttpRequest
from ninja import Router, Status

from games.kit.errors import blame
from games.kit.notation import parse_cards
from games.lobby.live.api import LiveOut, MovedOut, moved, started
from games.lobby.records import Saver
from games.lobby.schemas import REFUSALS
from games.lobby.visitors import Token, token_holder
from games.poker.engine.referee import referee, view_of
from games.poker.engine.settlement import Stake, settle
from games.poker.engine.table import Stakes
from games.poker.schemas import tables as schemas
from games.poker.services import tables as services

router = Router()


@router.post("pots", response={200: schemas.PotsOut, **REFUSALS})
def settle_the_pots(request: HttpRequest, body: schemas.PotsIn) -> schemas.PotsOut:
    """Amounts are whole numbers of the smallest unit."""
    stakes = []
    for seat, each in enumerate(body.players):
        with blame(f"players.{seat}.cards"):
            stakes.append(
                Stake(each.name, each.put_in, each.folded, parse_cards(each.cards or ""), each.place)
            )
    with blame("board"):
        board = parse_cards(body.board)
    return schemas.PotsOut.of(settle(stakes, board, body.chip))


@router.post("referee", response={200: schemas.RefereeOut, **REFUSALS})
def referee_a_hand(request: HttpRequest, body: schemas.RefereeIn) -> schemas.RefereeOut:
    """Runs the actions, and says what is legal next or how the hand ended."""
    betting = body.betting()
    play = referee(betting, body.hands, body.board)
    if betting.to_act is None:
        return schemas.RefereeOut(finished=True, stacks=play.ending().stacks)
    legal = betting.legal_actions()._asdict()
    return schemas.RefereeOut(finished=False, stacks=betting.stacks, to_act=betting.to_act, **legal)


@router.post("bots/{name}/act", response={200: schemas.ActOut, **REFUSALS})
def ask_a_bot(request: HttpRequest, name: str, body: schemas.ActIn) -> schemas.ActOut:
    action, mix = services.ask_bot(name, view_of(body.betting(), body.cards, body.board), body.seed)
    policy = [schemas.ChanceOut(action=str(each), probability=chance) for each, chance in mix.items()]
    return schemas.ActOut(action=str(action), policy=policy)


@router.post("tables", auth=Token(), response={201: LiveOut, **REFUSALS})
def open_a_table(request: HttpRequest, body: schemas.TableIn) -> Status[LiveOut]:
    stakes = Stakes(len(body.players), **body.model_dump(exclude={"players", "title"}))
    players = [(each.name, each.who) for each in body.players]
    return started(request, services.open_table(stakes, players, Saver(token_holder(request), body.title)))


@router.post("tables/{id}/moves", auth=Token(), response={200: MovedOut, **REFUSALS})
def bet_at_a_table(request: HttpRequest, id: str, body: schemas.BetIn) -> MovedOut:
    """The view has your_turn, cards, board, pot, legal, chairs, and the hand's events."""
    return moved(request, id, lambda: services.bet(id, token_holder(request), body.version, body.action))


@router.post("tables/{id}/requests", auth=Token(), response={200: MovedOut, **REFUSALS})
def ask_at_a_table(request: HttpRequest, id: str, body: schemas.RequestIn) -> MovedOut:
    """Anything but a bet. To leave, or to add or remove a player, hand the seat over."""
    return moved(request, id, lambda: services.ask(id, token_holder(request), body.request, body.hand))
