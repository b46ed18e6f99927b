from itertools import pairwise

import numpy as np
import pytest
from django.core.management import call_command

from games.kit.notation import parse_cards
from games.poker.bots import bot_named, strength
from games.poker.bots.arena.entrants import Entrant
from games.poker.bots.arena.luck import fair_stack
from games.poker.bots.arena.matches import Pairing, Rules
from games.poker.bots.arena.results import per_hundred
from games.poker.bots.attacker import local_best_response
from games.poker.bots.coach import advise
from games.poker.bots.habits import model
from games.poker.bots.shark.headsup import buckets, kernels, solving, streets
from games.poker.bots.shark.multiway import kernels as multiway_kernels
from games.poker.bots.shark.preflop import charts, gains
from games.poker.bots.shark.preflop.charts import Table
from games.poker.bots.shark.training import habits, plan, selfplay
from games.poker.bots.shark.training.trainer import Trainer
from games.poker.engine import mask_of
from games.poker.engine.betting.actions import CALL, FOLD, Action
from games.poker.engine.hand.referee import referee, run_betting, view_of
from games.poker.equity import Range, equity
from games.poker.equity.combos import HANDS, NAMES, SIZES, without
from tests.poker.bots.test_bots import mix

TO_THE_RIVER = ["raise 25", "call", *["check"] * 4]


def kuhn():
    """Nodes: the start; check, bet; check-check, check-bet, bet-fold, bet-call; check-bet-fold,
    check-bet-call.
    """
    stakes = np.zeros((9, 2, 2), np.float32)
    stakes[3, :, 1], stakes[[6, 8], :, 1], stakes[5, :, 0], stakes[7, :, 0] = 1, 2, (1, -1), (-1, 1)
    actors, firsts = np.array([0, 1, 1, -1, 0, -1, -1, -1, -1]), [1, 3, 5, 7, 7, 9, 9, 9, 9, 9]
    nodes = kernels.Nodes(actors, np.array(list(pairwise(firsts))), np.zeros(9, int), stakes)
    cards, ends = np.array([[0, 3], [1, 4], [2, 5]], np.uint8), np.array([1, 2, 3], np.uint16)
    return solving.new_game(nodes, buckets.holdings(np.ones((2, 3)), cards, ends - 1, ends))


def test_kuhn_poker():
    game = kuhn()
    assert solving.exploitability(game, np.full((9, 8), 0.5, np.float32)) == pytest.approx(11 / 24)
    strategy = solving.solve(game, 1000)
    assert solving.worth(game, strategy, 0) == pytest.approx(-1 / 18, abs=0.001)
    assert solving.exploitability(game, strategy) < 0.001


def test_push_or_fold_at_ten_big_blinds():
    trainer = Trainer(Table(2, 10), gains.no_gains(), lambda betting: [FOLD, betting.largest_raise()])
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
    assert 0 <= solving.exploitability(solved.game, solved.strategy) < 0.01

    # The measure itself is right: checking it down is worth the exact equity.
    checks = np.zeros_like(solved.strategy)
    checks[
        [node for node, state in enumerate(solved.tree.states) if state.turns[-1].action.kind == "check"]
    ] = 1
    assert solving.worth(solved.game, checks, 0) == pytest.approx(
        equity(held, board).players[0].equity - 0.5, abs=1e-4
    )


@pytest.mark.parametrize(("board", "checks"), [("Kh 9h 2c", 0), ("8s 7d 6d", 0), ("Kh 9h 2c 7s", 2)])
def test_looking_ahead_keeps_every_chip_and_each_ranges_equity(board, checks):
    root, held = run_betting([1000] * 2, 5, 10, ["raise 25", "call", *["check"] * checks]), ["40%", "15%"]
    cards = parse_cards(board)
    ranges = without(np.array([Range.parse(each).weights for each in held]), mask_of(cards))
    solved = streets.solve(root, cards, ranges)
    game, nodes = solved.game, solved.game.nodes
    assert sum(solving.worth(game, solved.strategy, player) for player in range(2)) == pytest.approx(
        0, abs=0.002
    )
    assert solving.exploitability(game, solved.strategy) < 0.025
    assert nodes.stages.max() == 5 - len(cards)

    checking = np.zeros_like(solved.strategy)
    checking[nodes.children[nodes.actors >= 0, 0]] = 1
    assert solving.worth(game, checking, 0) + 0.5 == pytest.approx(
        equity(held, board).players[0].equity, abs=0.02
    )


def test_it_does_not_push_a_deep_stack_into_a_small_pot():
    policy = bot_named("shark").for_all(
        run_betting([1000] * 2, 5, 10, ["raise 25", "call", "check"]), parse_cards("Kh 9h 2c")
    )
    assert without(policy.likelihood(Action("raise", 975)), mask_of(parse_cards("Kh 9h 2c"))).mean() < 0.005


def test_a_fit_finds_the_model_that_made_its_lessons():
    model, meetings = np.load(charts.FOLDER / charts.GAINS)[4, 2], strength.hand_matchups()[1]
    lessons = []
    for ranges in np.random.default_rng(1).random((40, 2, 169)) ** 4:
        met = [meetings * ranges[1 - player] for player in range(2)]
        made = [
            (gains.matrix(model, acts_last=bool(p)) * met[p]).sum(axis=1) / met[p].sum(axis=1)
            for p in range(2)
        ]
        lessons.append(gains.Lesson(2, ranges, np.array(made), SIZES))
    found = gains.fit(lessons)[2]
    assert np.abs(gains.matrix(found, acts_last=True) - gains.matrix(model, acts_last=True)).mean() < 0.01


@pytest.mark.slow
def test_the_shipped_gains_agree_with_fresh_solves():
    models = np.load(charts.FOLDER / charts.GAINS)
    trainer = Trainer(Table(2, 100), models)
    list(trainer.run(200))
    meeting = max(selfplay.meetings([trainer], 4), key=lambda each: each.chance)
    lessons = list(selfplay.lessons([meeting], 68, "a test"))
    solved = np.mean([lesson.gains[1] for lesson in lessons], axis=0)
    first, last = lessons[0].ranges * SIZES
    modelled = gains.matrix(models[4, lessons[0].story], acts_last=True) @ first / first.sum()
    assert 0 < modelled @ last / last.sum() == pytest.approx(solved @ last / last.sum(), abs=0.035)
    assert modelled[NAMES.index("76s")] > modelled[NAMES.index("K2o")]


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
    attacker = Entrant("lbr", lambda view: local_best_response(victim.for_all, view))
    pairing = Pairing(attacker, Entrant.of(victim), Rules(2, seed=1))
    assert per_hundred([pairing.play(number).won.sum() / 2 for number in range(150)]).low > 500


def test_a_showdown_is_averaged_over_the_hands_that_would_have_played_so():
    play = referee(
        run_betting([100] * 2, 5, 10, ["call", "check", *["check"] * 6]), ["KhKd", "QhQd"], "Js9d7h4c2s"
    )
    ranges = np.array([Range.parse(each).weights for each in ("KK", "AA,QQ,TT")])
    assert fair_stack(play, 0, ranges) == pytest.approx(90 + 20 * 2 / 3)


@pytest.mark.slow
def test_a_shipped_chart_follows_from_the_shipped_gains():
    trainer = Trainer(Table(2, 10), np.load(charts.FOLDER / charts.GAINS))
    list(trainer.run(2000))
    rebuilt, shipped = trainer.chart(), charts.chart(Table(2, 10))
    assert np.abs(rebuilt.chances.astype(int) - shipped.chances).mean() < 3
    assert np.abs(rebuilt.losses.astype(int) - shipped.losses).mean() < 1


@pytest.mark.slow
def test_training_goes_on_from_its_checkpoints(tmp_path, settings, monkeypatch):
    settings.DATA_DIR, short = tmp_path, {"iterations": 2, "flops": 1, "into": tmp_path, "verbosity": 0}
    monkeypatch.setattr(charts, "TABLES", (2,))
    monkeypatch.setattr(charts, "DEPTHS", (10,))
    monkeypatch.setattr(plan, "PRACTICE_TABLES", (Table(2, 200), Table(2, 25), Table(2, 7)))
    with monkeypatch.context() as broken:
        broken.setattr(charts.Chart, "save", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            call_command("train", **short)
    for costly in ((multiway_kernels, "learn"), (selfplay, "lessons")):
        monkeypatch.setattr(*costly, lambda *_: pytest.fail("It should have nothing left to do."))
    call_command("train", **short)
    assert np.load(tmp_path / Table(2, 10, ante=True).file_name)["chances"].any()
    assert np.load(tmp_path / charts.GAINS).any()
    assert np.load(tmp_path / model.SOUND_HABITS.name)["weights"].any()
    assert not list((tmp_path / "training").iterdir())


@pytest.mark.slow
def test_the_shipped_habits_foretell_fresh_play_about_as_well_as_a_fit_to_it():
    fresh = [lesson for number in range(10**6, 10**6 + 36) for lesson in habits.lessons(number)]

    def surprise(weights):
        odds = [lesson.terms @ weights[lesson.habit] for lesson in fresh]
        return sum(
            each.agreed @ np.logaddexp(0, -own) + (each.asked - each.agreed) @ np.logaddexp(0, own)
            for each, own in zip(fresh, odds, strict=True)
        )

    best, shipped = surprise(habits.fit(fresh).weights), surprise(model.prior().weights)
    assert best < shipped < 1.4 * best < surprise(0 * model.prior().weights)


def opens(betting):
    return 1 - bot_named("shark").for_all(betting, ()).likelihood(FOLD).mean()


def test_it_opens_tighter_from_each_earlier_seat_of_a_full_table():
    shares = [opens(run_betting([1000] * 9, 5, 10, ["fold"] * folds)) for folds in range(4)]
    assert 0.07 < shares[0] < shares[1] < shares[2] < shares[3] == opens(run_betting([1000] * 6, 5, 10))


@pytest.mark.parametrize("players", [6, 9])
def test_antes_widen_it_however_they_are_posted(players):
    none, half, whole = (
        opens(run_betting([1000] * players, 5, 10, big_blind_ante=each)) for each in (0, 5, 10)
    )
    assert none + 0.02 < whole
    assert none < half < whole
    assert opens(run_betting([9000] * players, 45, 90, ante=90 // players)) == pytest.approx(whole, abs=0.005)


def test_a_charts_cost_of_a_last_call_follows_from_the_equity_and_the_price():
    chart = charts.chart(Table(2, 10))
    pushes = Range(chart.mix(0)[charts.ALL_IN][HANDS])
    costs = chart.costs(chart.children(0)[charts.ALL_IN])
    for hand, name in (("AsAh", "AA"), ("7s2h", "72o"), ("AsTh", "ATo")):
        gain = 20 * equity([hand, pushes]).players[0].equity - 9
        lost = [costs[kind][NAMES.index(name)] for kind in (charts.FOLD, charts.CALL)]
        assert lost == pytest.approx([max(gain, 0), max(-gain, 0)], rel=0.07, abs=0.02)


def test_the_coach_prices_a_choice_before_the_flop():
    def cost(cards, taken, *actions):
        return advise(view_of(run_betting([1000] * 6, 5, 10, actions), cards, ""), taken).cost

    assert cost("AsAh", Action("raise", 25)) == cost("7s2h", FOLD) == 0
    assert cost("AsAh", FOLD) > cost("JsJh", FOLD) > cost("AsJh", FOLD) > 0
    assert 2 < cost("7s2h", Action("raise", 23)) < 23  # It cannot lose more than it puts in.
    small, large = (cost("7s2h", CALL, f"raise {to}", *["fold"] * 4) for to in (23, 30))
    assert 0 < small < large < 20
    # The charts have no limp, no raise of this size, and no answer to one.
    assert cost("5s5h", CALL) is cost("AsAh", Action("raise", 150)) is cost("KsQs", FOLD, "raise 150") is None
