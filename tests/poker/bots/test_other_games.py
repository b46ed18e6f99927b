"""The bots in Omaha, and under house rules."""

import random

import pytest
from django.core.management import CommandError, call_command
from phevaluator import evaluate_omaha_cards

from games.kit.cards import DECK
from games.kit.chance import seeded_source
from games.kit.errors import InvalidInput
from games.kit.notation import parse_cards
from games.poker.bots import View, bot_named, register, roster
from games.poker.bots.arena.entrants import Entrant
from games.poker.bots.arena.matches import Pairing, Rules
from games.poker.bots.policy import draw
from games.poker.bots.sampled.showdowns import showdowns
from games.poker.bots.sampled.starting import starting_rank
from games.poker.engine.betting.actions import Action
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import bomb_pot_posts, usual_posts
from games.poker.engine.betting.rules import Betting
from games.poker.engine.hand.referee import run_betting, view_of
from games.poker.engine.hand.state import HandState
from games.poker.engine.ranking.dealing import hole_cards
from games.poker.engine.variants import HOLDEM, OMAHA
from tests.poker.engine.hands import any_action

LIMPED = ["call", "check"]
TO_THE_RIVER = [*LIMPED, *["check"] * 4]
ASKED = {"stacks": [1000, 1000], "small_blind": 5, "big_blind": 10, "variant": "omaha", "cards": "AsAhKsKh"}


def mix(name, cards, actions=(), board="", players=2):
    betting = run_betting([1000] * players, 5, 10, actions, limit=Limit.POT)
    found = bot_named(name)(view_of(betting, cards, board, OMAHA))
    kinds = ("fold", "check", "call", "raise")
    return {kind: sum(p for action, p in found.items() if action.kind == kind) for kind in kinds}


def any_hand(chance, variant, rule):
    players = chance.randint(3 if rule == "straddle" else 2, 10)
    stacks = [chance.choice([3, 14, 90, 400, 1000, 20_000]) for _ in range(players)]
    if rule == "straddle":
        stacks[2] += 30
        posts = usual_posts(players, 5, 10, chance.choice([0, 1]), straddle=20)
    elif rule == "blinds":
        posts = usual_posts(players, 5, 10, chance.choice([0, 1]), chance.choice([0, 10]))
    else:
        posts = bomb_pot_posts(players, 25)
    deck = chance.sample(DECK, 52)
    return HandState(
        Betting(stacks, posts, 10, Limit.POT if rule == "blinds" else chance.choice(list(Limit))),
        hole_cards(deck, players, variant),
        tuple(deck[-5:]),
        variant,
        tuple(deck[-10:-5]) if rule == "two boards" else (),
    )


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("rule", ["blinds", "straddle", "bomb pot", "two boards"])
@pytest.mark.parametrize(
    ("name", "variant"),
    [(name, game) for name in roster.BOTS for game in (HOLDEM, OMAHA) if roster.plays(name, game)],
    ids=str,
)
def test_every_action_is_legal(name, variant, rule):
    chance = random.Random(f"{name} {variant.name} {rule}")
    for _ in range(5):
        play = any_hand(chance, variant, rule)
        while play.betting.to_act is not None:
            found = bot_named(name)(play.view())
            assert sum(found.values()) == pytest.approx(1)
            for action in found:
                play.betting.after(action)
            own = draw(found, seeded_source(chance.getrandbits(32), "test"))
            play.betting.apply(own if chance.random() < 0.4 else any_action(chance, play.betting))


@pytest.mark.parametrize("board", ["2h 7h 9c", "2h 7h 9c 3s", "2h 7h 9c 3s Kh"])
@pytest.mark.parametrize("hand", ["AhQhJd4c", "Ts8d6c6d", "AhAsQd4d"])
def test_sampled_equity_is_near_phevaluators(board, hand):
    cards, dealt, chance = parse_cards(hand), parse_cards(board), random.Random(1)
    unseen, won = [str(card) for card in DECK if card not in cards + dealt], 0
    for _ in range(1500):
        drawn = chance.sample(unseen, 9 - len(dealt))
        whole = [*map(str, dealt), *drawn[4:]]
        ours, theirs = (evaluate_omaha_cards(*whole, *held) for held in (map(str, cards), drawn[:4]))
        won += (ours < theirs) + (ours == theirs) / 2
    view = View(cards, dealt, run_betting([100, 100], 5, 10, LIMPED), OMAHA)
    assert showdowns(view).against_any_hand == pytest.approx(won / 1500, abs=0.07)


def test_starting_hands_are_in_a_sensible_order():
    hands = ["AsAhKsKh", "KsKhQsJh", "JsTs9h8h", "Kd8c5h2s", "2s2h2d7c"]
    ranks = [starting_rank(parse_cards(hand)) for hand in hands]
    assert ranks == sorted(ranks)
    assert starting_rank(parse_cards("AsAhAdAc")) > starting_rank(parse_cards("AsAh7d2c"))


def test_regular_plays_omaha_by_position():
    assert mix("regular", "Kd8c5h2s", players=6)["fold"] == 1
    assert mix("regular", "AsAhKsKh", ["raise 35"], players=6)["raise"] == 1


@pytest.mark.parametrize("name", ["casual", "regular"])
def test_one_card_of_a_suit_is_no_flush_to_a_bot(name):
    bet, board = [*TO_THE_RIVER, "bet 20"], "Kh 9h 4h 2h 7c"
    assert mix(name, "AhQsJd3c", bet, board)["fold"] == 1
    assert mix(name, "AhQhJd3c", bet, board)["fold"] == 0


@pytest.mark.parametrize("name", ["casual", "regular", "shark"])
def test_the_best_hand_on_the_second_board_is_not_folded(name):
    betting = run_betting([1000] * 2, 5, 10, [*["check"] * 4, "bet 10"], bomb_pot=25)
    cards, board = parse_cards("3s2s"), parse_cards("Kh 9d 8c Jh 7d")
    assert bot_named(name)(View(cards, board, betting))[Action("fold")] > 0.5
    both = View(cards, board, betting, second_board=parse_cards("4s 5s 6s Qd Qc"))
    assert Action("fold") not in bot_named(name)(both)


@pytest.mark.parametrize("rules", [{"straddle": 20}, {"limit": Limit.POT}])
def test_off_its_charts_the_shark_opens_as_regular_does(rules):
    betting = run_betting([1000] * 6, 5, 10, ["fold"], **rules)
    for cards in ("AhAd", "KdJd", "7h2c"):
        view = view_of(betting, cards, "")
        assert bot_named("shark")(view) == bot_named("regular")(view)


def test_a_straddle_is_a_blind_and_no_raise():
    view = view_of(run_betting([1000] * 6, 5, 10, straddle=20), "AhJh", "")
    assert bot_named("regular")(view) == {Action("raise", 50): 1}


def test_a_bot_plays_omaha_only_if_it_says_so(monkeypatch, api):
    monkeypatch.setattr(roster, "BOTS", dict(roster.BOTS))
    monkeypatch.setattr(roster, "ONLY_HOLDEM", set(roster.ONLY_HOLDEM))
    register("old", lambda view: "all-in")
    register("new", lambda view: "all-in" if len(view.cards) == 4 else "fold", omaha=True)
    for name in ("old", "shark"):
        refusal = api.post(f"poker/bots/{name}/act", **ASKED)
        assert (refusal.status_code, refusal.json()["error"]["field"]) == (400, "variant")
        assert "only Hold'em" in refusal.json()["error"]["message"]
        with pytest.raises(InvalidInput, match="only Hold'em"):
            Pairing(
                Entrant.of(bot_named("casual")), Entrant.of(bot_named(name)), Rules(2, seed=1, variant=OMAHA)
            )
    for name in ("new", "regular", "always-all-in"):
        assert api.post(f"poker/bots/{name}/act", **ASKED).json()["action"] == "raise 30"


def test_equal_bots_cancel_out_in_omaha():
    mirror = Pairing(*[Entrant.of(bot_named("regular"))] * 2, Rules(3, seed=1, variant=OMAHA))
    assert [mirror.play(number).won.sum() for number in range(10)] == pytest.approx([0] * 10)


@pytest.mark.parametrize("words", [("shark", "casual"), ("casual", "shark"), ("lbr", "casual")])
def test_the_arena_refuses_what_plays_only_holdem(words):
    with pytest.raises(CommandError, match=r"only (in )?Hold'em"):
        call_command("arena", *words, "--variant=omaha")


@pytest.mark.slow
def test_the_arena_command_plays_omaha(capsys):
    call_command("arena", "regular", "always-call", "--variant=omaha", "--hands=600", "--seed=1", "--jobs=1")
    printed = capsys.readouterr().out
    value, margin = (float(word) for word in printed.split(": ")[1].split()[:3:2])
    assert printed.startswith("Pot-limit Omaha")
    assert value > margin > 0
