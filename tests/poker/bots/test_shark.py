import numpy as np
import pytest
from django.core.management import call_command

from games.kit.notation import parse_cards
from games.poker.bots import bot_named
from games.poker.bots.arena import Match, fair_stack, per_hundred
from games.poker.bots.attacker import local_best_response
from games.poker.bots.coach import advise
from games.poker.bots.shark import charts, kernels, solver, streets
from games.poker.bots.shark.training import Trainer, preflop_tree
from games.poker.engine import mask_of
from games.poker.engine.actions import CALL, FOLD
from games.poker.engine.referee import referee, run_betting, view_of
from games.poker.equity import Range, equity
from games.poker.equity.combos import SIZES, without
from tests.poker.bots.test_bots import mix

TO_THE_RIVER = ["raise 25", "call", *["check"] * 4]


def kuhn():
    """Nodes: the start; check, bet; check-check, check-bet, bet-fold, bet-call; check-bet-fold,
    check-bet-call.
    """
    stakes = np.zeros((9, 2, 3), np.float32)
    stakes[3, :, 1], stakes[[6, 8], :, 1], stakes[5, :, 0], stakes[7, :, 0] = 1, 2, (1, -1), (-1, 1)
    meets, edge = 1 - np.eye(3), np.sign(np.arange(3) - np.arange(3)[:, None])
    matrices = np.array([[meets, edge, 0 * edge]] * 2, np.float32)
    actors, firsts = np.array([0, 1, 1, -1, 0, -1, -1, -1, -1]), np.array([1, 3, 5, 7, 7, 9, 9, 9, 9, 9])
    return kernels.Game(
        actors, firsts, stakes, np.ones((2, 3), np.float32), matrices, solver.NO_CARDS, solver.NO_ENDS
    )


def test_kuhn_poker():
    game = kuhn()
    assert solver.exploitability(game, np.full((9, 3), 0.5, np.float32)) == pytest.approx(11 / 24)
    strategy = kernels.solve(game, 1000)
    assert solver.worth(game, strategy, 0) == pytest.approx(-1 / 18, abs=0.001)
    assert solver.exploitability(game, strategy) < 0.001


def test_push_or_fold_at_ten_big_blinds():
    trainer = Trainer(preflop_tree(2, 10, lambda betting: [FOLD, betting.largest_raise()]))
    list(trainer.run(500))
    _, _, pushes, _, calls = trainer.strategy() @ SIZES / 1326
    assert (pushes, calls) == pytest.approx((0.583, 0.374), abs=0.01)


@pytest.mark.parametrize(
    ("board", "stack"), [("Kh 9h 2c 7s 3h", 1000), ("As Ad 8c 7c 6d", 200), ("Qs Jd 5c 4h 2d", 1000)]
)
def test_a_river_solve_is_exploitable_for_under_a_hundredth_of_the_pot(board, stack):
    root, cards, held = run_betting([stack] * 2, 5, 10, TO_THE_RIVER), parse_cards(board), ["40%", "70%"]
    solved = streets.solve(
        root, cards, without(np.array([Range.parse(each).weights for each in held]), mask_of(cards))
    )
    assert 0 <= solver.exploitability(solved.game, solved.strategy) < 0.01 * root.pot

    # The measure itself is right: checking it down is worth the exact equity.
    checks = np.zeros_like(solved.strategy)
    checks[
        [node for node, state in enumerate(solved.tree.states) if state.turns[-1].action.kind == "check"]
    ] = 1
    assert solver.worth(solved.game, checks, 0) == pytest.approx(
        root.pot * equity(held, board).players[0].equity, rel=1e-4
    )


def test_it_opens_wider_in_later_seats_and_defends_more_against_smaller_raises():
    def plays(players, *actions):
        return (
            1
            - bot_named("shark")
            .for_all(run_betting([1000] * players, 5, 10, actions), ())
            .likelihood(FOLD)
            .mean()
        )

    opens = [plays(6, *["fold"] * folds) for folds in range(4)]
    assert opens == sorted(opens)
    assert 0.12 < opens[0] < 0.25 < 0.35 < opens[3] < 0.55
    defences = [plays(2, f"raise {to}") for to in (20, 23, 30, 45, 80, 200, 1000)]
    assert defences == sorted(defences, reverse=True)


def test_it_never_folds_the_nuts_or_calls_with_nothing_whatever_the_size():
    for bet in (10, 37, 333, 975):
        assert mix("shark", "AhQh", [*TO_THE_RIVER, f"bet {bet}"], "Kh 9h 2c 7s 3h")["fold"] == 0
        assert mix("shark", "5c4d", [*TO_THE_RIVER, f"bet {bet}"], "Kh 9h 2c 7s 3h")["call"] == 0


def test_the_coach_prices_a_blunder():
    view = view_of(run_betting([1000] * 2, 5, 10, [*TO_THE_RIVER, "bet 50"]), "AhQh", "Kh 9h 2c 7s 3h")
    advice = advise(view, FOLD)
    assert (advice.equity, advice.pot_odds) == pytest.approx((1, 1 / 3))
    assert advice.cost >= 100  # Calling alone wins the pot and the bet.
    assert advise(view, CALL).cost == pytest.approx(advice.cost - 100, abs=0.01)


def test_the_local_best_response_robs_a_bot_that_always_calls():
    victim = bot_named("always-call")
    match = Match(lambda view: local_best_response(victim, view), victim, 2, seed=1)
    assert per_hundred([match.play_deal(number) for number in range(150)]).low > 500


def test_a_showdown_is_averaged_over_the_hands_that_would_have_played_so():
    play = referee(
        run_betting([100] * 2, 5, 10, ["call", "check", *["check"] * 6]), ["KhKd", "QhQd"], "Js9d7h4c2s"
    )
    ranges = np.array([Range.parse(each).weights for each in ("KK", "AA,QQ,TT")])
    assert fair_stack(play, 0, ranges) == pytest.approx(90 + 20 * 2 / 3)


def test_training_rebuilds_a_shipped_chart_and_goes_on_from_a_checkpoint(tmp_path, settings, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(charts, "TABLES", (2,))
    monkeypatch.setattr(charts, "DEPTHS", (10,))
    with monkeypatch.context() as broken:
        broken.setattr(charts.Chart, "save", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            call_command("train", into=tmp_path, verbosity=0)
    monkeypatch.setattr(Trainer, "_values", lambda *_: pytest.fail("It should have nothing left to do."))
    call_command("train", into=tmp_path, verbosity=0)
    rebuilt = np.load(tmp_path / charts.file_name(2, 10))["chances"].astype(int)
    assert np.abs(rebuilt - charts.chart(2, 10).chances).mean() < 3
