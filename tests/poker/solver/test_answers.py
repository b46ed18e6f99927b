"""Games whose answers are known, for the kernels and their plain twin alike."""

import numpy as np
import pytest

from games.kit.errors import InvalidInput
from games.poker.solver import solve
from games.poker.solver.plain import PlainSolver
from games.poker.solver.solver import Solver
from games.poker.solver.spot import Spot
from tests.poker.solver.spots import NUTS_OR_NOTHING, PAIRED_TURN, PEER, SMALL_FLOP, WIDE_FLOP, spot

# The board plays no part, and each player has one of three pairs. Equal pairs need the same cards.
THREE_PAIRS = ["AsAh,KsKh,QsQh"] * 2
KUHN = spot(THREE_PAIRS, "2c7d9c3d4c", 2, 1, river="all-in")


def by_kernels(asked):
    return solve(**asked, target=0.02).ev[0]


def by_twin(asked):
    twin = PlainSolver(Spot.parse(**asked))
    for _ in range(600):
        twin.iterate()
    return twin.ev(twin.average, 0)


@pytest.mark.parametrize("first_players_ev", [by_kernels, by_twin])
class TestToyGames:
    def test_kuhn_poker_costs_the_first_player_an_eighteenth(self, first_players_ev):
        assert first_players_ev(KUHN) == pytest.approx(1 - 1 / 18, abs=0.001)

    @pytest.mark.parametrize("bet", [25, 100, 200])
    def test_the_nuts_win_the_pot_with_as_many_bluffs_as_the_price_allows(self, first_players_ev, bet):
        bluffs = 6 * bet / (100 + bet)  # Beside six combos of the nuts, and of four that could bluff.
        assert first_players_ev(NUTS_OR_NOTHING | {"stack": bet}) == pytest.approx(10 * (6 + bluffs), abs=0.1)


def test_the_bluff_catcher_calls_a_bet_of_the_pot_half_the_time():
    solution = solve(**NUTS_OR_NOTHING, target=0.01)
    opening, facing = solution.at(), solution.at(["all-in"])
    assert (opening.to_act, opening.actions) == (0, ["check", "bet 100"])
    assert opening.strategy["AsAh"] == pytest.approx([0, 1], abs=0.001)
    assert np.mean([opening.strategy[f"4{suit}3{suit}"][1] for suit in "cdhs"]) == pytest.approx(
        0.75, abs=0.01
    )
    assert (facing.to_act, facing.actions) == (1, ["fold", "call"])
    assert np.mean([mix[1] for mix in facing.strategy.values()]) == pytest.approx(0.5, abs=0.01)
    assert opening.values["AsAh"] == pytest.approx([100, 150], abs=1)
    assert facing.values["KsKh"] == pytest.approx([0, 0], abs=1)


def test_two_streets_of_pot_bets_let_the_nuts_bring_more_bluffs():
    # Four of a kind cannot be caught, and 3-2 cannot improve. Each pot bet adds half again in bluffs.
    asked = spot(["AhAd,3c2c,3d2d", "KhKd"], "AsAcKs8h", 100, 400, turn="100%", river="100%")
    assert solve(**asked, target=0.02).ev[0] == pytest.approx(100 * 1.5**2 / 3, abs=0.1)


def test_of_several_sizes_the_nuts_choose_the_largest():
    asked = NUTS_OR_NOTHING | {"ranges": ["AA,43", "KK"], "bets": {"river": ["25%", "50%", "all-in"]}}
    assert solve(**asked, target=0.02).at().strategy["AsAh"][-1] > 0.99


@pytest.mark.slow
@pytest.mark.parametrize(
    ("asked", "ev", "equity"), PEER, ids=lambda each: each["board"] if type(each) is dict else ""
)
def test_values_agree_with_another_solvers(asked, ev, equity):
    target = 0.5 if len(asked["board"]) == 6 else 0.1
    solution = solve(**asked, target=target, threads=2)
    assert solution.exploitability <= target
    assert solution.ev[0] == pytest.approx(ev, abs=asked["pot"] * (2 * target + 0.1) / 100)
    assert sum(solution.ev) == pytest.approx(asked["pot"])
    assert solution.equity == pytest.approx((equity, 1 - equity), abs=1e-6)


def test_with_no_betting_each_player_gets_their_equity():
    solution = solve(**PAIRED_TURN | {"bets": {}})
    assert solution.ev[0] == pytest.approx(320 * 0.546142, abs=0.001)
    assert solution.exploitability < 0.001


def test_threads_change_nothing():
    one, three = (solve(**SMALL_FLOP, threads=threads) for threads in (1, 3))
    assert (one.ev, one.exploitability) == (three.ev, three.exploitability)
    assert one.at().strategy == three.at().strategy


def test_a_long_solve_does_not_drift_in_short_floats():
    curve = []
    solve(**PAIRED_TURN | {"board": "Th7h7c3s2d"}, target=0.001, on_check=lambda *point: curve.append(point))
    assert curve[-1][1] < 0.01


def test_a_passing_jump_in_exploitability_does_not_put_off_the_next_check():
    solver = Solver(Spot.parse(**NUTS_OR_NOTHING))
    solver.curve = [(108, 0.504), (115, 1.42)]
    assert 115 < solver.next_check(0.5) < 125


def test_the_deepest_stack_stays_in_range():
    solution = solve(**NUTS_OR_NOTHING | {"pot": 1, "stack": 10_000, "ranges": ["KK,43s", "AA"]})
    assert solution.ev[0] == pytest.approx(0, abs=0.011)


def test_a_tree_that_no_machine_holds_is_refused():
    many = [f"{size}%" for size in range(10, 130, 10)]
    with pytest.raises(InvalidInput, match="Use fewer sizes"):
        solve(**WIDE_FLOP | {"bets": dict.fromkeys(("flop", "turn", "river"), many), "raises": ["2x", "3x"]})
