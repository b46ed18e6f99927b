import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.kit.errors import IllegalMove
from games.kit.notation import parse_cards
from games.poker.engine.betting.actions import CALL, CHECK, FOLD, Action
from games.poker.engine.hand.log import hand_log
from games.poker.engine.hand.referee import referee, run_betting
from games.poker.engine.hand.replay import chips_after
from games.poker.equity.calculator import of_hands
from tests.poker.engine.hands import any_action, dealt, follow, in_pokerkit


@st.composite
def tables(draw):
    chance = random.Random(draw(st.integers(0, 2**32)))
    stacks = draw(st.lists(st.integers(1, 40) | st.integers(1, 400), min_size=2, max_size=10))
    antes = draw(st.sampled_from([(0, 0), (3, 0), (0, 10), (2, 7)]))
    return chance, dealt(chance, stacks, 5, 10, *antes, dead_small=len(stacks) > 2 and draw(st.booleans()))


@settings(max_examples=500)
@given(tables())
def test_every_hand_ends_and_pays_out_exactly_what_went_in(table):
    chance, play = table
    betting = play.betting
    for _ in range(1000):
        if betting.to_act is not None:
            betting.apply(any_action(chance, betting))
    assert betting.to_act is None

    ending = play.ending(muckers=range(10))
    assert sum(ending.stacks) == sum(betting.starting_stacks)
    for seat, stack in enumerate(ending.stacks):
        won = stack - betting.stacks[seat] - ending.returned.get(seat, 0)
        assert 0 <= won <= betting.dead + sum(min(chips, betting.put_in[seat]) for chips in betting.put_in)
        assert seat in betting.still_in or won == 0
        assert not won or not ending.order or seat in ending.shown

    names = [f"P{seat}" for seat in range(len(ending.stacks))]
    chips = chips_after(betting.starting_stacks, hand_log(play, names, of_hands, range(10)))
    assert (chips.stacks, chips.pot) == (ending.stacks, 0)


@settings(max_examples=100)
@given(tables())
def test_legal_actions_and_apply_agree_and_a_refusal_changes_nothing(table):
    chance, play = table
    betting = play.betting
    while betting.to_act is not None:
        call, low, high = betting.legal_actions()
        raises = {
            to: low is not None and low <= to <= high
            for edge in (low or betting.bet + 10, high or 0)
            for to in (edge - 1, edge, edge + 1)
        }
        for action, legal in [
            (FOLD, True),
            (CHECK, not call),
            (CALL, call),
            *((Action("raise", to), ok) for to, ok in raises.items()),
        ]:
            copy = betting.after()
            if legal:
                copy.apply(action)
            else:
                with pytest.raises(IllegalMove, match="The player may fold"):
                    copy.apply(action)
                assert vars(copy) == vars(betting)
        betting.apply(any_action(chance, betting))


@pytest.mark.slow
def test_random_hands_agree_with_pokerkit():
    """PokerKit has its own rules for short all-ins and odd chips, so there only the calls and the
    totals are compared.
    """
    chance, exact = random.Random(1), 0
    for _ in range(400):
        ante = chance.choice([0, 0, 2])
        play = dealt(chance, [chance.randint(25, 600) for _ in range(chance.randint(2, 9))], 5, 10, ante)
        betting, theirs, short_all_in = play.betting, in_pokerkit(play, 5, ante), False
        while betting.to_act is not None:
            legal = betting.legal_actions()
            assert (betting.to_act, legal.call) == (theirs.actor_index, theirs.checking_or_calling_amount)
            if not short_all_in:
                assert (legal.max_raise_to is None) == (
                    theirs.max_completion_betting_or_raising_to_amount is None
                )
            action = any_action(chance, betting)
            if action.kind == "raise" and not theirs.can_complete_bet_or_raise_to(action.to):
                assert short_all_in
                action = legal.stay
            short_all_in |= action.kind == "raise" and action.to == legal.min_raise_to == legal.max_raise_to
            betting.apply(action)
            follow(theirs, action, play.board)
        while theirs.actor_index is not None:  # It asks a player who has nobody left to bet against.
            follow(theirs, CHECK, play.board)
        ending = play.ending()
        odd_chips = sum(len(paid) - 1 for paid in ending.awards)
        assert ending.stacks == pytest.approx(theirs.stacks, abs=odd_chips)
        exact += not odd_chips
    assert exact > 300


@pytest.mark.parametrize(
    ("stacks", "actions", "legal"),
    [
        ([14, 100, 100], ["call", "call", "check", "all-in"], (4, 14, 90)),
        ([100, 14, 100], ["call", "call", "check", "check", "all-in", "call"], (4, None, None)),
        ([100, 7, 8], ["call"], (3, None, None)),
        ([100, 100], ["Raise to 30", "BET 60"], (30, 90, 100)),
    ],
)
def test_short_all_ins(stacks, actions, legal):
    assert run_betting(stacks, 5, 10, actions).legal_actions() == legal


@pytest.mark.parametrize(
    ("river", "order", "shown"),
    [
        (["check"] * 3, [0, 1, 2], [0, 1]),
        (["check", "bet 10", "call", "call"], [1, 2, 0], [1]),
        (["check", "check", "all-in", "call", "call"], [2, 0, 1], [2, 0, 1]),
    ],
)
def test_the_order_of_showing(river, order, shown):
    betting = run_betting([100] * 3, 5, 10, ["call", "call", "check", *["check"] * 6, *river])
    ending = referee(betting, ["KhKd", "AhAd", "QhQd"], "Js9d7h4c2s").ending(muckers=[0, 1, 2])
    assert (ending.order, ending.shown) == (order, shown)


def test_a_view_holds_only_the_actors_cards_and_the_board_so_far():
    play = referee(run_betting([100] * 2, 5, 10, ["call", "check"]), ["KhKd", "AhAd"], "Js9d7h4c2s")
    view = play.view()
    assert (view.cards, view.board) == (parse_cards("KhKd"), parse_cards("Js9d7h"))
    view.betting.apply(FOLD)
    assert play.betting.to_act == 0
