"""The arena: matches, memory, other programs, and reports."""

import io
import json
import os
import re
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import numpy as np
import psutil
import pytest
from django.core.management import CommandError, call_command

from games.poker.bots import Player, Policy, bot_named, register, roster
from games.poker.bots.arena import programs
from games.poker.bots.arena.entrants import Entrant
from games.poker.bots.arena.luck import luck_of_answer
from games.poker.bots.arena.matches import Pairing, Rules
from games.poker.bots.arena.results import per_hundred, position_names
from games.poker.engine.betting.actions import CALL, FOLD
from games.poker.engine.hand.referee import referee, run_betting
from games.poker.equity import Range
from games.poker.histories import read_file
from tests.server import CARDSITE, environment, wait_for


@pytest.fixture(autouse=True)
def bots():
    """Two more, whose results can be worked out by hand."""
    before = set(roster.BOTS)
    register("folder", lambda view: "fold")
    register("raiser", lambda view: "all-in")
    yield
    for name in set(roster.BOTS) - before:
        del roster.BOTS[name]
        roster.ONLY_HOLDEM.discard(name)


def arena(*words, jobs=1):
    printed, faults = io.StringIO(), io.StringIO()
    call_command("arena", *words, "--seed=1", f"--jobs={jobs}", "-v0", stdout=printed, stderr=faults)
    return printed.getvalue(), faults.getvalue()


def results(*words, jobs=1):
    return json.loads(arena(*words, "--json", jobs=jobs)[0])


def program(tmp_path, code):
    (path := tmp_path / "bot.py").write_text(f"import json, os, sys, time\n{code}")
    return f"--program=mine={shlex.join([sys.executable, str(path)])}"


def test_equal_bots_cancel_out_exactly():
    mirror = Pairing(*[Entrant.of(bot_named("casual"))] * 2, Rules(3, seed=1, length=5))
    assert [mirror.play(match).won.sum() for match in range(3)] == pytest.approx([0] * 3)


def test_the_blinds_are_counted_by_position_and_by_street():
    [found] = results("folder", "raiser", "--hands=20")["results"]
    assert [found[key] for key in ("bot", "opponent", "hands", "bb_per_100", "margin")] == [
        "folder",
        "raiser",
        20,
        -75,
        0,
    ]
    assert {name: each["bb_per_100"] for name, each in found["by_position"].items()} == {
        "BB": -100,
        "BTN": -50,
    }
    assert found["by_street"]["preflop"] == {"hands": 20, "bb_per_100": -75, "margin": 0}
    assert found["by_street"]["showdown"]["hands"] == 0
    assert "BTN 10 -50.0 ± 0.0" in " ".join(arena("folder", "raiser", "--hands=20", "--details")[0].split())


def test_the_parts_make_up_the_whole():
    [found] = results("regular", "casual", "--players=3", "--hands=90")["results"]
    streets, seats = (
        [each["bb_per_100"] for each in found[key].values()] for key in ("by_street", "by_position")
    )
    assert [sum(streets) - found["luck"]["bb_per_100"], sum(seats) / 3] == pytest.approx(
        [found["bb_per_100"]] * 2, abs=1e-4
    )
    assert position_names(6) == ["SB", "BB", "LJ", "HJ", "CO", "BTN"]
    assert position_names(8)[2:5] == ["UTG", "UTG+1", "LJ"]


def test_few_matches_get_students_interval():
    assert per_hundred([0, 1, 2]).margin == pytest.approx(100 * 4.3027 / 3**0.5, rel=1e-4)


def test_a_memory_sees_each_deal_once_and_only_what_was_shown():
    lives = []

    class Watcher(Player):
        def __init__(self):
            self.started, self.ended, self.is_over = [], [], False
            lives.append(self)

        def hand_started(self, names, seat):
            self.started.append((names, seat))

        def act(self, view):
            return str(view.betting.legal_actions().stay)

        def hand_ended(self, hand):
            self.ended.append(hand)

        def match_ended(self):
            self.is_over = True

    register("watcher", Watcher)
    [found] = results("watcher", "casual", "--players=3", "--hands=50", "--match-length=9")["results"]
    assert (found["hands"], found["matches"], len(lives)) == (54, 2, 6)
    assert len({(hand.seat, hand.cards[hand.seat]) for life in lives for hand in life.ended}) == 54
    for life in lives:
        assert life.is_over
        assert life.started == [(hand.names, hand.seat) for hand in life.ended]
        first = life.started[0][1]
        assert [seat for _, seat in life.started] == [(first - hand) % 3 for hand in range(9)]
        for hand in life.ended:
            assert (hand.names * 2)[hand.seat :][:3] == ("watcher", "casual 1", "casual 2")
            shown = hand.betting.still_in if len(hand.betting.still_in) > 1 else []
            assert (hand.cards.keys(), sum(hand.nets)) == ({hand.seat, *shown}, 0)
            assert len(hand.board) == (5 if shown else (0, 3, 4, 5)[hand.betting.street])


def test_a_class_plays_through_the_api_too(api):
    class Named(Player):
        def hand_started(self, names, seat):
            self.name = names[seat]

        def act(self, view):
            return "call" if self.name == "named" else "fold"

    register("named", Named)
    asked = {"stacks": [100, 100], "small_blind": 5, "big_blind": 10, "cards": "7h2d"}
    assert api.post("poker/bots/named/act", **asked).json()["action"] == "call"


@pytest.mark.slow
def test_a_seed_gives_one_result_on_any_number_of_cores():
    class Moody(Player):
        net = 0

        def act(self, view):
            return {str(view.betting.legal_actions().stay): 3, "all-in" if self.net > 0 else "fold": 1}

        def hand_ended(self, hand):
            self.net += hand.nets[hand.seat]

    register("moody", Moody)
    asked = "moody", "casual", "regular", "--hands=200"
    assert results(*asked) == results(*asked, jobs=3)


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        (
            lambda view: 1 / 0,
            r"It raised ZeroDivisionError\('division by zero'\) at line \d+ of test_arena.py",
        ),
        (lambda view: "check", "may fold or call"),
        (lambda view: None, "which is no action"),
        (lambda view: {"call": float("nan")}, "no action a chance"),
    ],
    ids=["raises", "illegal", "nothing", "no chance"],
)
def test_a_python_bot_that_goes_wrong_folds_and_is_reported(answer, words):
    register("broken", answer)
    printed, faults = arena("broken", "raiser", "--hands=20")
    assert "-75.0 ± 0.0" in printed
    assert "20 faults in broken against raiser" in faults
    assert re.search(rf"Hand 1-0, broken: .*{words}.* It held \w\w \w\w after raiser: raise 10000\.", faults)


def test_a_round_robin_ends_with_a_table():
    printed, _ = arena("folder", "raiser", "always-minimum-raise", "--round-robin", "--hands=20")
    table = [re.split(r"\s{2,}", line) for line in printed.split("\n\n")[1].splitlines()]
    assert table[0][-2:] == ["folder", "Mean"]
    assert table[-1] == ["folder", "-75.0 ± 0.0", "-75.0 ± 0.0", "-75.0"]
    assert [row[-2] for row in table[1:3]] == ["+75.0 ± 0.0"] * 2
    assert (
        len(results("folder", "raiser", "casual", "--round-robin", "--players=3", "--hands=6")["results"])
        == 6
    )


def test_two_versions_are_compared_on_the_same_deals():
    register("twin", lambda view: str(view.betting.legal_actions().stay))
    register("caller", lambda view: str(view.betting.legal_actions().stay))
    found = results("twin", "casual", "--compare=caller", "--hands=60")
    assert found["results"][0]["margin"] > 0
    assert found["comparisons"] == [
        {"bot": "twin", "other": "caller", "opponent": "casual", "bb_per_100": 0, "margin": 0}
    ]
    assert "which is too close to tell" in arena("twin", "casual", "--compare=caller", "--hands=60")[0]
    assert (
        "+75.0 ± 0.0 on the same deals, which is better"
        in arena("raiser", "folder", "--compare=folder", "--hands=20")[0]
    )


@pytest.mark.parametrize("variant", ["holdem", "omaha"])
def test_the_hands_are_written_for_their_author_to_import(tmp_path, variant):
    arena(
        "regular",
        "casual",
        "--players=3",
        "--hands=60",
        f"--variant={variant}",
        f"--phh={tmp_path}/hands.phhs",
    )
    hands = list(read_file(tmp_path / "hands.phhs"))
    assert len({hand.digest for hand in hands}) == 60
    assert all(hand.names[hand.you] == "regular" and hand.you in hand.cards for hand in hands)
    assert all(sum(hand.nets) == 0 and not hand.disputed for hand in hands)
    assert any(len(hand.cards) == 1 for hand in hands)


@pytest.mark.slow
def test_a_program_is_asked_each_decision_and_told_how_hands_ended(tmp_path):
    code = f"""
for line in sys.stdin:
    open({str(tmp_path / "seen")!r}, "a").write(line)
    print(json.dumps({{"action": {{"fold": 1}}}}), flush=True)
"""
    [found] = results("mine", "raiser", program(tmp_path, code), "--hands=8", "--match-length=2")["results"]
    assert (found["bb_per_100"], found["fault_count"]) == (-75, 0)
    first, second, third, *_ = map(json.loads, (tmp_path / "seen").read_text().splitlines())
    assert first | {"cards": 2} == {
        "variant": "holdem",
        "names": ["mine", "raiser"],
        "seat": 0,
        "cards": 2,
        "board": [],
        "big_blind": 100,
        "pot": 10_100,
        "stacks": [9900, 0],
        "bets": [100, 10_000],
        "actions": [{"street": "preflop", "seat": 1, "action": "raise 10000"}],
        "legal": {"call": 9900, "min_raise_to": None, "max_raise_to": None},
        "finished": [],
    }
    [ended] = second["finished"]
    assert (ended["cards"], ended["nets"], third["finished"]) == ([first["cards"], None], [-100, 100], [])
    assert "mine" not in roster.BOTS


@pytest.mark.slow
@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("sys.exit(3)", "ended without an answer"),
        ("os.fork(); time.sleep(600)", "no answer within"),
        ("for line in sys.stdin: print('thinking', flush=True)", "It wrote “thinking”"),
        ("while True: print('x' * 9999, end='')", "It wrote “xxx"),
        ("""for line in sys.stdin: print('{"action": "raise 1"}', flush=True)""", "is not allowed"),
    ],
    ids=["crashes", "hangs", "chatters", "floods", "illegal"],
)
def test_a_program_that_goes_wrong_folds_and_is_not_left_running(tmp_path, monkeypatch, code, words):
    if "sleep" in code:
        monkeypatch.setattr(programs, "START_SECONDS", 0)
    asked = "mine", "raiser", program(tmp_path, code), "--hands=16", "--match-length=4", "--time-limit=0.2"
    [found] = results(*asked)["results"]
    assert (found["bb_per_100"], found["fault_count"]) == (-75, 16)
    assert words in found["faults"][0]["problem"]
    assert ("out of this match" in found["faults"][3]["problem"]) == ("answer" in words)
    left = [
        each
        for each in psutil.process_iter(["cmdline"])
        if str(tmp_path / "bot.py") in (each.info["cmdline"] or ())
    ]
    assert not psutil.wait_procs(left, timeout=10)[1]


@pytest.mark.parametrize(
    ("words", "refusal"),
    [
        (["nobody", "casual"], "is no bot"),
        (["casual", "casual", "--round-robin"], "two different bots"),
        (["casual", "regular", "--hands=100", "--match-length=50"], "at least 200"),
        (["casual", "regular", "--match-length=0"], "--match-length must be"),
        (["mine", "casual", "--program=mine"], "a name and a command"),
        (["mine", "casual", "--program=mine=no-such-program"], "no program “no-such-program”"),
        (["mine", "casual", "--program=mine='sh"], "no closing quotation"),
        (["casual", "regular", "--program=casual=sh"], "unused name"),
        (["lbr", "mine", "--program=mine=sh"], "one with a memory"),
        (["casual", "regular", "--time-limit=nan"], "--time-limit must be"),
        (["casual", "regular", "--phh=/no/such/folder/hands.phhs"], "cannot be written"),
    ],
)
def test_a_refusal_names_its_cause(words, refusal):
    with pytest.raises(CommandError, match=refusal):
        arena(*words)


@pytest.mark.slow
def test_the_manual_leads_to_a_bot_that_beats_casual(tmp_path):
    page = (Path(__file__).parents[3] / "docs/writing-a-bot.md").read_text()
    first, second, caller = re.findall(r"```python\n(.*?)```", page, re.S)
    (tmp_path / "my_bots.py").write_text(first + second)
    (tmp_path / "caller.py").write_text(caller)
    script = "".join(re.findall(r"```sh\n(.*?)```", page, re.S))
    script = script.replace("4000 --seed 1 --details", "40 --seed 1 --details")  # It is played again below.
    settings = environment(tmp_path) | {"PATH": f"{CARDSITE.parent}{os.pathsep}{os.environ['PATH']}"}
    run = subprocess.run(
        ["sh", "-ec", script], cwd=tmp_path, env=settings, capture_output=True, text=True, check=True
    )
    rates = {
        name: (float(value), float(margin))
        for name, value, margin in re.findall(r"^(.*?),? against casual: (\S+) ± (\S+)", run.stdout, re.M)
    }
    assert rates.keys() == {"honest", "bully", "bully less honest", "caller"}
    assert abs(rates["honest"][0]) < rates["honest"][1]
    assert all(rates[name][0] > rates[name][1] for name in ("bully", "bully less honest"))
    assert "fault" not in run.stderr


def test_the_luck_that_is_taken_out_of_an_answer_averages_nothing():
    play = referee(
        run_betting([1000] * 2, 5, 10, ["call", *["check"] * 5, "bet 20"]), ["AhAd", "KhKd"], "Js9d7h4c2s"
    )
    ranges = np.array([Range.parse(each).weights for each in ("AA, 33", "KK, 55")])
    kings = Range.parse("KK").weights
    policy = Policy([FOLD, CALL], np.array([1 - kings / 2, kings / 2]))
    folded, called = (luck_of_answer(play, 0, ranges, policy, action) for action in (FOLD, CALL))
    # A quarter of the time it is called, by a hand that wins half of 60 for 20: 10 more than by folding.
    assert (folded, called) == pytest.approx((2.5, -7.5), abs=1e-4)
    assert luck_of_answer(play, 1, ranges, policy, CALL) == pytest.approx(7.5, abs=1e-4)


def test_a_street_shows_what_was_really_won_there():
    """An all-in that is not called wins at least the small blind."""
    [found] = results("always-all-in", "regular", "--hands=60")["results"]
    before_the_flop = found["by_street"]["preflop"]
    assert before_the_flop["bb_per_100"] >= 50 * before_the_flop["hands"] / 60 > 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_bot_that_exits_only_folds(jobs):
    register("quitter", lambda view: sys.exit(1))
    assert "It raised SystemExit(1)" in arena("quitter", "raiser", "--hands=8", jobs=jobs)[1]


def test_a_bot_that_kills_its_process_ends_the_run():
    register("killer", lambda view: os._exit(1))
    with pytest.raises(CommandError, match="ended the process"):
        arena("killer", "raiser", "--hands=8", jobs=2)


def test_a_fault_after_the_match_is_reported():
    class Sore(Player):
        def act(self, view):
            return "fold"

        def match_ended(self):
            raise KeyError("notes")

    register("sore", Sore)
    assert "KeyError('notes')" in arena("sore", "raiser", "--hands=8")[1]


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_program_that_hangs_does_not_outlive_an_arena_that_is_stopped(tmp_path, how):
    hangs = program(tmp_path, "open(f'{os.getpid()}.pid', 'w').close()\ntime.sleep(300)")
    command = [CARDSITE, "arena", "mine", "casual", hangs, "--jobs=2", "--time-limit=60", "-v0"]
    with subprocess.Popen(
        command,
        cwd=tmp_path,
        env=environment(tmp_path),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # A background job ignores it.
    ) as run:
        wait_for(lambda: len(list(tmp_path.glob("*.pid"))) == 2, 600)
        family = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(how)
    _, alive = psutil.wait_procs(family, timeout=20)
    assert [each for each in alive if each.status() != psutil.STATUS_ZOMBIE] == []
