"""Running a hand that somebody has written down."""

from collections.abc import Sequence

from games.kit.errors import InvalidInput, blame, require_between
from games.kit.notation import parse_cards, require_different
from games.kit.words import counted
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import ForcedBet, bomb_pot_posts, usual_posts
from games.poker.engine.betting.rules import BOARD_SIZES, Betting
from games.poker.engine.hand.settlement import MOST_CHIPS, require_second_board
from games.poker.engine.hand.state import Cards, HandState, View
from games.poker.engine.ranking.dealing import MAX_PLAYERS
from games.poker.engine.variants import HOLDEM, Variant

MOST_ACTIONS = 1000


def run_betting(
    stacks: Sequence[int],
    small_blind: int,
    big_blind: int,
    actions: Sequence[str] = (),
    ante: int = 0,
    big_blind_ante: int = 0,
    *,
    limit: Limit = Limit.NO,
    straddle: int = 0,
    bomb_pot: int = 0,
) -> Betting:
    require_between(len(stacks), 2, MAX_PLAYERS, field="stacks", what="The number of stacks")
    for seat, stack in enumerate(stacks):
        require_between(stack, 1, MOST_CHIPS, field=f"stacks.{seat}", what=f"The stack of seat {seat}")
    require_between(big_blind, 1, MOST_CHIPS, field="big_blind", what="The big blind")
    require_between(small_blind, 0, big_blind, field="small_blind", what="The small blind")
    require_between(ante, 0, MOST_CHIPS, field="ante", what="The ante")
    require_between(big_blind_ante, 0, MOST_CHIPS, field="big_blind_ante", what="The big-blind ante")
    require_between(len(actions), 0, MOST_ACTIONS, field="actions", what="The number of actions")
    require_between(straddle, 0, MOST_CHIPS, field="straddle", what="The straddle")
    require_between(bomb_pot, 0, MOST_CHIPS, field="bomb_pot", what="The bomb pot")

    posts: Sequence[ForcedBet]
    if bomb_pot and straddle:
        raise InvalidInput("A bomb pot has no blinds, and so no straddle.", field="straddle")
    if bomb_pot:
        posts = bomb_pot_posts(len(stacks), bomb_pot)
    else:
        _require_straddle(straddle, stacks, big_blind=big_blind, ante=ante)
        posts = usual_posts(
            players=len(stacks),
            small_blind=small_blind,
            big_blind=big_blind,
            ante=ante,
            big_blind_ante=big_blind_ante,
            straddle=straddle,
        )
    betting = Betting(stacks, posts, big_blind, limit)
    for number, text in enumerate(actions):
        try:
            betting.apply(Action.parse(text))
        except InvalidInput as error:
            whose = "" if betting.to_act is None else f", by seat {betting.to_act}"
            message = f"Action {number + 1}{whose}: {error.message}"
            raise InvalidInput(message, code=error.code, field=f"actions.{number}") from None
    return betting


def _require_straddle(straddle: int, stacks: Sequence[int], *, big_blind: int, ante: int) -> None:
    if not straddle:
        return
    if len(stacks) < 3:
        raise InvalidInput("A straddle needs three players, since seat 2 posts it.", field="straddle")
    if straddle < 2 * big_blind:
        message = f"A straddle is at least two big blinds, {2 * big_blind:,}, not {straddle:,}."
        raise InvalidInput(message, code="out_of_range", field="straddle")
    if stacks[2] - ante <= straddle:
        raise InvalidInput("Seat 2 must have more than the straddle after the antes.", field="straddle")


def referee(
    betting: Betting, hands: Sequence[str], board: str, variant: Variant = HOLDEM, second_board: str = ""
) -> HandState:
    """The board may be short, if the hand does not come to a showdown."""
    _require_room_for(betting, variant)
    if len(hands) != len(betting.stacks):
        message = f"{counted(len(hands), 'hand')} cannot go with {counted(len(betting.stacks), 'stack')}."
        raise InvalidInput(message, code="wrong_count", field="hands")
    showdown = betting.to_act is None and len(betting.still_in) > 1
    dealt = _cards(text=board, sizes=(5,) if showdown else BOARD_SIZES, field="board", others=())
    with blame("second_board"):
        second = parse_cards(second_board)
    on_the_boards = require_second_board(dealt, second)
    held: list[Cards] = []
    for seat, hand in enumerate(hands):
        others = sum(held, on_the_boards)
        held.append(_cards(text=hand, sizes=(variant.hole_cards,), field=f"hands.{seat}", others=others))
    return HandState(betting, held, dealt, variant=variant, second_board=second)


def view_of(betting: Betting, cards: str, board: str, variant: Variant = HOLDEM) -> View:
    _require_room_for(betting, variant)
    if betting.to_act is None:
        raise InvalidInput("The hand is over, so nobody is to act.", code="illegal_move", field="actions")
    dealt = _cards(text=board, sizes=(BOARD_SIZES[betting.street],), field="board", others=())
    return View(
        _cards(text=cards, sizes=(variant.hole_cards,), field="cards", others=dealt), dealt, betting, variant
    )


def _require_room_for(betting: Betting, variant: Variant) -> None:
    what = f"In {variant.label}, the number of stacks"
    require_between(len(betting.stacks), 2, variant.most_players, field="stacks", what=what)


def _cards(text: str, sizes: Sequence[int], field: str, others: Cards) -> Cards:
    with blame(field):
        require_different(others + (cards := parse_cards(text)))
        if len(cards) not in sizes:
            what = "The board" if field == "board" else "The hand"
            needs = " or ".join(map(str, sizes))
            raise InvalidInput(
                f"{what} has {counted(len(cards), 'card')}; here it needs {needs}.", code="wrong_count"
            )
    return cards
