"""Running a hand that somebody has written down."""

from collections.abc import Sequence

from games.kit.errors import InvalidInput, blame, require_between
from games.kit.notation import parse_cards, require_different
from games.kit.words import counted
from games.poker.engine.actions import Action, usual_posts
from games.poker.engine.betting import BOARD_SIZES, Betting
from games.poker.engine.dealing import MAX_PLAYERS
from games.poker.engine.play import Cards, Play, View
from games.poker.engine.settlement import MOST_CHIPS

MOST_ACTIONS = 1000


def run_betting(
    stacks: Sequence[int],
    small_blind: int,
    big_blind: int,
    actions: Sequence[str] = (),
    ante: int = 0,
    big_blind_ante: int = 0,
) -> Betting:
    require_between(len(stacks), 2, MAX_PLAYERS, field="stacks", what="The number of stacks")
    for seat, stack in enumerate(stacks):
        require_between(stack, 1, MOST_CHIPS, field=f"stacks.{seat}", what=f"The stack of seat {seat}")
    require_between(big_blind, 1, MOST_CHIPS, field="big_blind", what="The big blind")
    require_between(small_blind, 0, big_blind, field="small_blind", what="The small blind")
    require_between(ante, 0, MOST_CHIPS, field="ante", what="The ante")
    require_between(big_blind_ante, 0, MOST_CHIPS, field="big_blind_ante", what="The big-blind ante")
    require_between(len(actions), 0, MOST_ACTIONS, field="actions", what="The number of actions")

    betting = Betting(
        stacks, usual_posts(len(stacks), small_blind, big_blind, ante, big_blind_ante), big_blind
    )
    for number, text in enumerate(actions):
        try:
            betting.apply(Action.parse(text))
        except InvalidInput as error:
            whose = "" if betting.to_act is None else f", by seat {betting.to_act}"
            message = f"Action {number + 1}{whose}: {error.message}"
            raise InvalidInput(message, code=error.code, field=f"actions.{number}") from None
    return betting


def referee(betting: Betting, hands: Sequence[str], board: str) -> Play:
    """The board may be short, if the hand does not come to a showdown."""
    if len(hands) != len(betting.stacks):
        message = f"{counted(len(hands), 'hand')} cannot go with {counted(len(betting.stacks), 'stack')}."
        raise InvalidInput(message, code="wrong_count", field="hands")
    showdown = betting.to_act is None and len(betting.still_in) > 1
    dealt = _cards(board, (5,) if showdown else BOARD_SIZES, "board", ())
    held: list[Cards] = []
    for seat, hand in enumerate(hands):
        held.append(_cards(hand, (2,), f"hands.{seat}", sum(held, dealt)))
    return Play(betting, held, dealt)


def view_of(betting: Betting, cards: str, board: str) -> View:
    if betting.to_act is None:
        raise InvalidInput("The hand is over, so nobody is to act.", code="illegal_move", field="actions")
    dealt = _cards(board, (BOARD_SIZES[betting.street],), "board", ())
    return View(_cards(cards, (2,), "cards", dealt), dealt, betting)


def _cards(text: str, sizes: Sequence[int], field: str, others: Cards) -> Cards:
    with blame(field):
        require_different(others + (cards := parse_cards(text)))
        if len(cards) not in sizes:
            what, needs = "The board" if field == "board" else "The hand", " or ".join(map(str, sizes))
            raise InvalidInput(
                f"{what} has {counted(len(cards), 'card')}; here it needs {needs}.", code="wrong_count"
            )
    return cards
