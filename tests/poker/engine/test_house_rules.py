import json
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from phevaluator import evaluate_omaha_cards
from pokerkit import Automation, Mode, PotLimitOmahaHoldem

from games.kit.cards import DECK
from games.kit.errors import IllegalMove, InvalidInput
from games.poker.engine.betting.actions import CALL, CHECK, FOLD, Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind, usual_posts
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.events import UNKNOWN, Board, Equities, HoleCards, Show, Undealt
from games.poker.engine.hand.replay import chips_after
from games.poker.engine.hand.state import HandState
from games.poker.engine.ranking.dealing import hole_cards
from games.poker.engine.table import moves
from games.poker.engine.table.moves import Act, Ask, HostRequest, PlayerRequest, Waiting
from games.poker.engine.table.positions import Positions
from games.poker.engine.text.narration import narrate
from games.poker.engine.variants import HOLDEM, OMAHA
from games.poker.records import LiveTable
from games.poker.repository.codecs.tables import read_state, write_state
from tests.poker.engine.hands import any_action, follow, run_out
from tests.poker.engine.test_table import deal, table_of

ALL_IN = Action("all-in")


def three(**config):
    """Seat 0 is about to have the button, and seats 1 and 2 the blinds."""
    table = table_of(3, seats=3, **config)
    table.positions = Positions(button=2, small=0, big=1)
    return table


def act(table, *actions):
    return [event for action in actions for event in table.apply(Act(table.to_act.table_seat, action))]


def fold_round(table):
    while table.in_hand:
        act(table, FOLD)


def run(table):
    while table.in_hand:
        table.apply(moves.RunOut())


def boards(table):
    return table.view(None).boards


def test_no_hand_is_ranked_by_another_games_rule():
    with pytest.raises(ValueError, match="Hold'em has 2 cards, not 4"):
        HOLDEM.strengths([DECK[:4]], DECK[-5:])


@pytest.mark.slow
def test_random_hands_of_omaha_agree_with_pokerkit_and_phevaluator():
    """The stacks are deep, since PokerKit has its own rules for short all-ins."""
    chance, showdowns = random.Random(1), 0
    by_hand = {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
    for _ in range(150):
        size, ante, deck = chance.randint(2, 9), chance.choice([0, 2]), chance.sample(DECK, 52)
        betting = Betting([10**9] * size, usual_posts(size, 5, 10, ante), 10, Limit.POT)
        play = HandState(betting, hole_cards(deck, size, OMAHA), tuple(deck[-5:]), OMAHA)
        theirs = PotLimitOmahaHoldem.create_state(
            tuple(set(Automation) - by_hand),
            True,
            ante,
            (5, 10),
            10,
            [10**9] * size,
            size,
            mode=Mode.TOURNAMENT,
        )
        for hand in play.hands:
            theirs.deal_hole("".join(map(str, hand)))
        run_out(theirs, play.board)
        while betting.to_act is not None:
            assert betting.legal_actions()[1:] == (
                theirs.min_completion_betting_or_raising_to_amount,
                theirs.max_completion_betting_or_raising_to_amount,
            )
            action = any_action(chance, betting) if betting.pot < 10**6 else betting.legal_actions().stay
            betting.apply(action)
            follow(theirs, action, play.board)
        ending = play.ending()
        assert ending.stacks == pytest.approx(theirs.stacks, abs=len(ending.awards[0]) - 1, rel=0)
        ranks = {
            seat: evaluate_omaha_cards(*map(str, play.board + play.hands[seat])) for seat in betting.still_in
        }
        assert set(ending.awards[0]) == {seat for seat, rank in ranks.items() if rank == min(ranks.values())}
        showdowns += len(ranks) > 1
    assert showdowns > 30


def test_a_dead_small_blind_counts_towards_the_pot_limit():
    table = table_of(4, seats=5, limit="pot")
    table.positions = Positions(button=2, small=3, big=4)
    deal(table)
    assert (table.hand.betting.pot, table.hand.legal_actions().max_raise_to) == (10, 35)


def test_a_mixed_game_plays_an_orbit_of_each_and_a_bomb_pot_is_no_part_of_one():
    table, played = three(variant="mixed", bomb_pot_every=5), []
    for _ in range(9):
        deal(table)
        played.append((len(table.hand.state.hands[0]), table.hand.limit.value))
        fold_round(table)
    assert played == [(2, "no")] * 3 + [(4, "pot")] * 4 + [(2, "no")] * 2


def test_a_straddle_is_posted_by_one_who_asked_and_has_the_chips():
    table, straddled = table_of(4, seats=4, straddle=True), []
    table.apply(Ask(0, PlayerRequest.STRADDLE))
    for _ in range(4):
        deal(table)
        straddled += [
            table.dealt_in[seat].name for seat, _, kind in table.hand.posts if kind is PostKind.STRADDLE
        ]
        fold_round(table)
    assert straddled == ["P0"]

    table = three(straddle=True)
    table.apply(Ask(0, PlayerRequest.STRADDLE))
    table.players[0].stack = 20
    deal(table)
    assert table.hand.betting.bet == 10
    with pytest.raises(IllegalMove, match="not allowed straddles"):
        three().apply(Ask(0, PlayerRequest.STRADDLE))


def test_a_bomb_pot_has_two_boards_no_blinds_and_leaves_the_button_where_it_is():
    table = three(bomb_pot=30, bomb_pot_boards=2, run_it_twice=True)
    table.apply(HostRequest.BOMB_POT)
    deal(table)
    assert (table.hand.betting.pot, table.positions) == (90, Positions(2, 0, 1))
    assert [len(board) for board in boards(table)] == [3, 3]
    act(table, ALL_IN, CALL, FOLD)
    assert table.waiting_for() is Waiting.RUN_OUT  # It has two boards already.
    run(table)
    assert len({card for board in boards(table) for card in board}) == 10
    for player in table.players:
        player.stack = 1000
    deal(table)
    assert (table.hand.betting.pot, table.positions) == (15, Positions(0, 1, 2))


@pytest.fixture
def all_in():
    """Seats 1 and 2 are all-in on the flop."""
    table = three(run_it_twice=True)
    deal(table)
    act(table, FOLD, CALL, CHECK, ALL_IN, CALL)
    assert table.waiting_for() is Waiting.AGREEMENT
    return table


def test_when_all_agree_the_rest_of_the_board_is_dealt_twice(all_in):
    for seat in (1, 1, 2, 2):
        all_in.apply(Ask(seat, PlayerRequest.RUN_TWICE))
    sizes = []
    while all_in.in_hand:
        all_in.apply(moves.RunOut())
        sizes.append([len(board) for board in boards(all_in)])
    first, second = boards(all_in)
    assert sizes == [[4], [5], [5, 4], [5, 5]]
    assert (first[:3], len({*first, *second})) == (second[:3], 7)
    view = all_in.view(None)
    lines = narrate(view.names, view.starting_stacks, view.events)[1]
    assert "half the pot, on the second board, 1,000" in lines[-1]


@pytest.mark.parametrize("answer", [Ask(2, PlayerRequest.RUN_ONCE), moves.TimeOut()])
def test_one_who_refuses_or_is_silent_makes_it_once(all_in, answer):
    all_in.apply(Ask(1, PlayerRequest.RUN_TWICE))
    with pytest.raises(IllegalMove, match="not the time"):
        all_in.apply(Ask(0, PlayerRequest.RUN_ONCE))  # They have folded.
    all_in.apply(answer)
    with pytest.raises(IllegalMove, match="not the time"):
        all_in.apply(Ask(2, PlayerRequest.RUN_TWICE))
    run(all_in)
    assert (len(boards(all_in)), any(player.sitting_out for player in all_in.players)) == (1, False)


def test_equities_on_the_second_run_leave_out_the_cards_of_the_first(all_in):
    asked = []
    all_in.calculator = lambda hands, board, dead: (
        asked.append((len(board), len(dead))) or [len(board) / 10, 0]
    )
    for seat in (1, 2):
        all_in.apply(Ask(seat, PlayerRequest.RUN_TWICE))
    run(all_in)
    assert asked[-2:] == [(5, 1), (4, 2)]
    shares = [event.shares[0][1] for event in all_in.hand_events() if isinstance(event, Equities)]
    assert shares == [0.3, 0.35, 0.4, 0.45]


def test_a_player_chooses_a_buy_in_within_the_limits():
    table = three(least_buy_in=400, most_buy_in=2000)
    assert table.waiting_for() is Waiting.PLAYERS
    with pytest.raises(InvalidInput, match="from 400 to 2,000, not 2001"):
        table.apply(Ask(0, PlayerRequest.REBUY, 2001))
    for move in [Ask(0, PlayerRequest.REBUY, 400)] * 2 + [Ask(1, PlayerRequest.REBUY)]:
        table.apply(move)
    deal(table)
    table.apply(Ask(0, PlayerRequest.TOP_UP, 1500))
    assert [player.bought for player in table.players] == [400, 1000, 0]
    fold_round(table)
    assert table.players[0].stack == 1500


def test_new_rules_wait_for_the_hand_to_end():
    table = three()
    deal(table)
    table.apply(moves.ChangeRules(replace(table.config, variant="omaha", small_blind=25, big_blind=50)))
    finished = act(table, FOLD, FOLD)[0]
    assert (finished.blinds.big_blind, finished.variant) == (10, HOLDEM)
    deal(table)
    assert (table.hand.betting.pot, table.hand.variant) == (75, OMAHA)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"big_blind": 20}, "keeps its blinds"),
        ({"straddle": True}, "no straddles"),
        ({"decimals": 2}, "its unit"),
    ],
)
def test_what_a_sit_and_go_cannot_change(change, cause):
    table = three(level_hands=5)
    with pytest.raises(InvalidInput, match=cause):
        table.apply(moves.ChangeRules(replace(table.config, **change)))


def test_the_time_bank_comes_before_a_timeout_and_keeps_what_is_not_used():
    table = three(clock=10, time_bank=30)
    deal(table)
    assert table.apply(moves.TimeOut()) == [moves.TimeBankStarted("P0")]
    table.apply(Act(0, CALL, time_bank_left=12))
    table.apply(Act(1, CALL, time_bank_left=9))  # That is their clock, not their time bank.
    assert [table.time_bank_of(player) for player in table.players] == [12, 30, 30]
    table.apply(moves.TimeOut())
    assert table.apply(moves.TimeOut()) == [moves.TimedOut("P2")]


def test_one_card_is_shown_and_then_the_other():
    table = three()
    deal(table)
    first, second = table.hand.state.hands[2]
    with pytest.raises(IllegalMove, match="is over"):
        table.apply(moves.ShowCards(0, [first]))
    fold_round(table)
    with pytest.raises(IllegalMove, match="only your own"):
        table.apply(moves.ShowCards(1, [first]))
    for cards in ([second], [second], [], []):
        table.apply(moves.ShowCards(0, cards))
    shows = [event for event in table.view(None).events if isinstance(event, Show)]
    assert shows == [Show(2, [UNKNOWN, str(second)]), Show(2, [str(first), str(second)])]


def test_the_cards_that_would_have_come_need_the_hosts_leave_and_a_finished_hand():
    table = three(rabbit_hunting=True)
    deal(table)
    with pytest.raises(IllegalMove, match="not over"):
        table.apply(Ask(0, PlayerRequest.RABBIT))
    act(table, CALL, CALL, CHECK, FOLD, FOLD)
    for _ in range(2):
        table.apply(Ask(0, PlayerRequest.RABBIT))
    undealt = [event for event in table.view(None).events if isinstance(event, Undealt)]
    assert undealt == [Undealt(0, [str(card) for card in table.hand.state.board[3:]])]

    table = three()
    deal(table)
    fold_round(table)
    with pytest.raises(IllegalMove, match="not allowed"):
        table.apply(Ask(0, PlayerRequest.RABBIT))


house_rules = st.fixed_dictionaries(
    {
        "variant": st.sampled_from(["holdem", "omaha", "mixed"]),
        "limit": st.sampled_from([None, "no", "pot"]),
        "ante": st.sampled_from([0, 3]),
        "big_blind_ante": st.sampled_from([0, 7]),
        "straddle": st.booleans(),
        "run_it_twice": st.booleans(),
        "rabbit_hunting": st.booleans(),
        "bomb_pot": st.sampled_from([0, 1, 33, 81]),
        "bomb_pot_every": st.sampled_from([0, 1, 3]),
        "bomb_pot_boards": st.sampled_from([1, 2]),
        "least_buy_in": st.sampled_from([0, 11]),
    }
)


@settings(max_examples=80)
@given(st.integers(0, 2**32), st.integers(2, 10), house_rules, house_rules)
def test_under_any_rules_chips_are_conserved_and_a_spectator_sees_only_what_was_shown(
    seed, size, rules, later
):
    chance, table = random.Random(seed), table_of(size, seats=size, buy_in=81, **rules)
    for number in range(5):
        for seat in range(size):
            table.apply(Ask(seat, PlayerRequest.REBUY, chance.randint(*table.config.buy_ins)))
            if table.config.straddle:
                table.apply(Ask(seat, chance.choice([PlayerRequest.STRADDLE, PlayerRequest.NO_STRADDLE])))
        deal(table, seed)
        if number == 2:
            table.apply(moves.ChangeRules(replace(table.config, **later)))
        while table.in_hand:
            table.apply(any_move(chance, table))
            table = read_state(json.loads(json.dumps(write_state(LiveTable(table))))).table
        if table.config.rabbit_hunting:
            table.apply(Ask(0, PlayerRequest.RABBIT))

        seen, state = table.view(None), table.hand.state
        chips = chips_after(seen.starting_stacks, seen.events)
        assert (chips.pot, chips.stacks) == (0, [player.stack for player in table.dealt_in])
        assert sum(line.net for line in table.ledger()) == 0
        assert not any(isinstance(event, HoleCards) for event in seen.events)
        dealt = {card for event in seen.events if isinstance(event, Board | Undealt) for card in event.cards}
        assert dealt.isdisjoint(str(card) for hand in state.hands for card in hand)
        narrate(seen.names, seen.starting_stacks, seen.events)


def any_move(chance, table):
    match table.waiting_for():
        case Waiting.RUN_OUT:
            return moves.RunOut()
        case Waiting.AGREEMENT:
            seat = table.dealt_in[table.hand.asked[0]].table_seat
            return chance.choice([*[Ask(seat, PlayerRequest.RUN_TWICE)] * 6, moves.TimeOut()])
    return Act(table.to_act.table_seat, any_action(chance, table.hand.betting))


@pytest.mark.parametrize("seed", range(3))
def test_a_bomb_pot_as_the_first_hand_deals_nobody_out_of_the_next(seed):
    table = table_of(5)
    table.apply(HostRequest.BOMB_POT)
    for _ in range(3):
        deal(table, seed)
        assert len(table.dealt_in) == 5
        fold_round(table)


def test_where_every_hand_is_a_bomb_pot_the_button_and_the_game_move_on():
    table, played = three(variant="mixed", bomb_pot_every=1), []
    for _ in range(4):
        deal(table)
        played.append((table.positions.button, table.hand.variant))
        fold_round(table)
    assert played == [(0, HOLDEM), (1, HOLDEM), (2, HOLDEM), (0, OMAHA)]


def test_sitting_a_bomb_pot_out_is_missing_a_hand():
    table = table_of(5)
    table.positions = Positions(0, 1, 2)
    deal(table)
    fold_round(table)
    for move in (Ask(1, PlayerRequest.SIT_OUT), HostRequest.BOMB_POT):
        table.apply(move)
    deal(table)
    fold_round(table)
    table.apply(Ask(1, PlayerRequest.COME_BACK))
    deal(table)
    assert 1 not in table.hand.table_seats
