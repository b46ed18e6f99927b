"""Hands played here under every house rule: their saved game, facts, replay and export."""

import random
from dataclasses import replace
from datetime import datetime
from itertools import combinations

import pytest
from django.test import RequestFactory
from phevaluator import evaluate_cards, evaluate_omaha_cards

from games.kit.cards import DECK
from games.poker.analysis.facts import facts_of
from games.poker.analysis.flags import Flag
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import bomb_pot_posts, usual_posts
from games.poker.engine.betting.rules import BOARD_SIZES, Betting
from games.poker.engine.hand.events import Show, Undealt
from games.poker.engine.hand.log import hand_log
from games.poker.engine.hand.referee import referee, run_betting
from games.poker.engine.hand.state import HandState
from games.poker.engine.table.config import Blinds
from games.poker.engine.table.moves import HandFinished
from games.poker.engine.variants import HOLDEM, OMAHA
from games.poker.histories.formats.phh.writer import UnfitReason, write_phh
from games.poker.repository.codecs import played_hands
from games.poker.services import coach
from games.poker.services.exports import why_unfit
from games.poker.views import replay
from tests.poker.engine.hands import any_action
from tests.poker.histories.samples import nets, one
from tests.poker.histories.test_writing import replayed

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
BEFORE_THE_FLOP = Flag.HAD_A_DECISION | Flag.PUT_CHIPS_IN | Flag.RAISED | Flag.COULD_THREE_BET
OMAHA_HANDS = ["Ah Ad 7c 6s", "9c 9d 3s 5c"]
FIRST, SECOND = "Kh 9h 4h 2h Jc", "As 8d 8s Qc Td"
"""Bo's three nines win the first board, and Ann's full house the second."""


def draft_of(state, decimals=0):
    size = len(state.hands)
    finished = HandFinished(
        number=3,
        names=NAMES[:size],
        owners=range(size),
        stacks=state.betting.starting_stacks,
        blinds=Blinds(5, 10, 0, 0),
        button=size - 1,
        is_tournament=False,
        events=list(hand_log(state, NAMES[:size])),
        variant=state.variant,
        limit=state.betting.limit,
        decimals=decimals,
    )
    return played_hands.to_draft(finished, "id")


def kept(state, decimals=0):
    """Ann's copy."""
    return dict(played_hands.as_each_saw_it(draft_of(state, decimals), datetime(2025, 1, 2, 3, 4, 5)))[0]


def double_board():
    betting = run_betting([40, 40], 5, 10, ["bet 20", "call"], limit=Limit.POT, bomb_pot=20)
    return referee(betting, OMAHA_HANDS, FIRST, OMAHA, SECOND)


def share_of_first(hands, board, dead=""):
    """By brute force, with two cards to come."""
    hands, board = [hand.split() for hand in hands], board.split()
    rank = evaluate_omaha_cards if len(hands[0]) == 4 else evaluate_cards
    left = {str(card) for card in DECK} - {*hands[0], *hands[1], *board, *dead.split()}
    ranks = [[rank(*board, *rest, *hand) for hand in hands] for rest in combinations(left, 2)]
    return sum((own < other) + (own == other) / 2 for own, other in ranks) / len(ranks)


def test_the_saved_game_names_the_game_and_each_boards_hand():
    draft = draft_of(double_board(), decimals=2)
    assert draft.title == "Hand 3, Pot-limit Omaha, bomb pot"
    first, second = draft.result.text.lower().split("; ")
    assert first.startswith("bo wins half the pot, on the first board, 0.40 (three")
    assert second.startswith("ann wins half the pot, on the second board, 0.40 (full house")
    assert draft.result.winners == ["Ann", "Bo"]


def test_holdem_is_saved_with_no_key_for_its_game():
    state = referee(run_betting([100, 100], 5, 10, ["fold"]), ["Ah Ad", "9c 9d"], FIRST)
    assert not {"variant", "limit"} & draft_of(state).setup.keys()
    assert draft_of(state, decimals=2).title == "Hand 3, blinds 0.05 and 0.10"


def test_hiding_the_names_keeps_each_boards_reason():
    hand = kept(double_board())
    hand = replace(hand, events=[*hand.events, Show(0, ["Ah", "??", "??", "??"])])
    for named, hidden in zip(hand.events[-3:-1], hand.anonymous().events[-3:-1], strict=True):
        assert hidden.reason == named.reason.replace("Ann", "Hero").replace("Bo", "Player 2")


def test_an_all_in_on_two_boards_counts_at_the_mean_of_their_equities():
    first, second = FIRST[:8], SECOND[:8]
    share = (share_of_first(OMAHA_HANDS, first, second) + share_of_first(OMAHA_HANDS, second, first)) / 2
    ann, bo = facts_of(kept(double_board())).seats
    assert ann.luck == pytest.approx(100 * (40 - 80 * share)) == -bo.luck
    assert (
        ann.flags
        == Flag.YOURS
        | Flag.RESULT_KNOWN
        | Flag.SAW_FLOP
        | Flag.SHOWDOWN
        | Flag.WON
        | Flag.ALL_IN
        | Flag.BET_AFTER_FLOP
    )


def test_running_it_twice_leaves_the_equity_as_it_was():
    hands = ["Ah Ad", "9c 9d"]
    betting = run_betting([40, 40], 5, 10, ["call", "check", "all-in", "call"])
    ann, _ = facts_of(kept(referee(betting, hands, "Kh 9h 4h 2h Jc", HOLDEM, "Kh 9h 4h 2c Js"))).seats
    assert ann.luck == pytest.approx(100 * (40 - 80 * share_of_first(hands, "Kh 9h 4h")))


def test_a_straddle_is_neither_a_raise_nor_chips_put_in_by_choice():
    betting = run_betting([500] * 3, 5, 10, ["call", "fold", "check", "bet 20", "fold"], straddle=20)
    hand = kept(referee(betting, ["Ah Ad", "9c 9d", "7c 6s"], FIRST))
    ann, _, straddler = facts_of(hand).seats
    assert straddler.flags & BEFORE_THE_FLOP == Flag.HAD_A_DECISION
    assert ann.flags & BEFORE_THE_FLOP == Flag.HAD_A_DECISION | Flag.PUT_CHIPS_IN
    assert (coach.what_is_unknown(hand), coach.review(hand).decisions) == ("straddles", [])


def test_what_is_shown_afterwards_counts_for_nothing_and_is_replayed_and_exported():
    betting = run_betting([500] * 3, 5, 10, ["call", "fold", "check", "bet 20", "fold"])
    before = kept(referee(betting, ["Ah Ad", "9c 9d", "7c 6s"], FIRST))
    shown = [Show(1, ["??", "9d"]), Undealt(0, ["2h", "Jc"]), Show(2, ["7c", "6s"])]
    after = replace(before, events=[*before.events, *shown])
    again = one(write_phh(after))
    assert list(again.afterwards) == shown
    assert replayed(write_phh(after)) == list(before.nets)
    for hand in (after, again):
        assert (facts_of(hand), hand.digest, hand.boards) == (facts_of(before), before.digest, before.boards)
        log = [line for line, _ in replay.context(RequestFactory().get("/"), hand, "")["log"]]
        assert ["9d" in log[-3], "2h Jc" in log[-2], "7c 6s" in log[-1]] == [True] * 3


def test_whole_amounts_in_cents_are_known_again_from_their_export():
    betting = run_betting([10_000] * 2, 100, 200, ["fold"])
    hand = replace(kept(referee(betting, ["Ah Ad", "9c 9d"], FIRST), 2), small_blind=100, big_blind=200)
    assert one(write_phh(hand)).digest == hand.digest


def any_hand(chance):
    variant, size = chance.choice([HOLDEM, OMAHA]), chance.randint(2, 9)
    stacks = [chance.choice([12, 25, 180, 1000]) + chance.randrange(40) for _ in range(size)]
    if chance.random() < 0.3:
        posts = bomb_pot_posts(size, chance.choice([4, 20]))
    else:
        straddle = 20 if size > 2 and stacks[2] > 22 and chance.random() < 0.4 else 0
        posts = usual_posts(size, 5, 10, chance.choice([0, 2]), straddle=straddle)
    betting = Betting(stacks, posts, 10, chance.choice(list(Limit)))
    while betting.to_act is not None:
        betting.apply(any_action(chance, betting))
    deck, held = tuple(chance.sample(DECK, 52)), variant.hole_cards
    board, second, dealt = deck[-5:], deck[-10:-5], BOARD_SIZES[betting.street]
    if chance.random() < 0.6:
        second = ()
    elif not betting.is_bomb_pot:
        second = board[:dealt] + second[dealt:] if dealt < 5 and len(betting.still_in) > 1 else ()
    hands = [deck[held * seat : held * (seat + 1)] for seat in range(size)]
    return HandState(betting, hands, board, variant, second)


@pytest.mark.slow
def test_any_hand_is_counted_replayed_and_exported():
    chance, exported = random.Random(17), 0
    for _ in range(150):
        state = any_hand(chance)
        hand = kept(state, chance.choice([0, 2]))
        facts = facts_of(hand).seats
        assert sum(seat.luck for seat in facts) == pytest.approx(0, abs=0.01)
        assert not (hand.is_bomb_pot and any(seat.flags & BEFORE_THE_FLOP for seat in facts))
        last = replay.context(RequestFactory().get("/"), hand.anonymous(), "")["last"]
        for step in {chance.randrange(last), max(last - 4, 0)}:
            equities = replay.context(RequestFactory().get("/", {"step": step}), hand, "")["equities"]
            assert not equities or sum(share for *_, share in equities) == pytest.approx(1)
        if why := why_unfit(hand, raked=False):
            may_be_over_the_pot = (hand.variant, hand.limit) == (OMAHA, Limit.NO)
            assert why is UnfitReason.SEVERAL_BOARDS or (
                why is UnfitReason.OVER_THE_POT and may_be_over_the_pot
            )
            continue
        text = write_phh(hand)
        again = one(text)
        assert (again.digest, again.results, again.limit) == (hand.digest, hand.results, hand.limit)
        assert [seat.flags for seat in facts_of(again).seats] == [seat.flags for seat in facts]
        if len([stack for stack in state.betting.stacks if not stack]) < 3:  # PokerKit differs on more.
            odd = sum(len(paid) > 1 for paid in state.ending().awards) / 10**hand.decimals
            assert replayed(text) == pytest.approx(list(nets(hand).values()), abs=odd + 1e-9), text
            exported += 1
    assert exported > 40
