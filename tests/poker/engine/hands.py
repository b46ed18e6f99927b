"""Random hands, for property tests and benchmarks."""

from pokerkit import Automation, Mode, NoLimitTexasHoldem

from games.kit.cards import DECK
from games.poker.engine.betting.actions import FOLD
from games.poker.engine.betting.posts import usual_posts
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.state import HandState


def dealt(chance, stacks, *forced, **options):
    deck, size = chance.sample(DECK, 52), len(stacks)
    betting = Betting(stacks, usual_posts(size, *forced, **options), forced[1])
    return HandState(
        betting, [tuple(deck[2 * seat : 2 * seat + 2]) for seat in range(size)], tuple(deck[-5:])
    )


def any_action(chance, betting):
    legal = betting.legal_actions()
    sizes = [0, betting.bet + betting.pot, betting.bet + betting.pot // 2, 10**9]
    return chance.choice(
        [legal.stay] * 4 + [FOLD] * 2 * bool(legal.call) + [legal.raise_near(chance.choice(sizes))] * 2
    )


def in_pokerkit(play, small_blind, ante=0):
    by_hand = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
    betting, blind = play.betting, play.betting.big_blind
    state = NoLimitTexasHoldem.create_state(
        tuple(set(Automation) - by_hand),
        True,
        ante,
        (small_blind, blind),
        blind,
        betting.starting_stacks,
        len(play.hands),
        mode=Mode.TOURNAMENT,
    )
    for hand in play.hands:
        state.deal_hole("".join(map(str, hand)))
    run_out(state, play.board)
    return state


def follow(state, action, board):
    if action.kind == "raise":
        state.complete_bet_or_raise_to(action.to)
    else:
        (state.fold if action.kind == "fold" else state.check_or_call)()
    run_out(state, board)


def run_out(state, board):
    while state.can_burn_card():
        state.burn_card("??")
        shown = len(state.board_cards)
        state.deal_board("".join(map(str, board[shown : max(shown + 1, 3)])))
