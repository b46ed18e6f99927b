import random
from collections import deque

import pytest

from games.highcard.engine import CardGame, Outcome


def unshuffled(deck, names="AB", **rules):
    return CardGame(deck, list(names), shuffle=False, **rules)


def hands(game):
    return [list(player.hand) for player in game.players]


@pytest.mark.parametrize(
    ("deck", "names", "scores", "result"),
    [
        ([5, 2, 1, 8, 7, 3], "AB", [4, 2], "A"),
        ([9, 1, 2, 8], "AB", [2, 2], "tie"),
        ([1, 2, 3, 4, 5], "AB", [0, 4], "B"),
        ([], "AB", [0, 0], "tie"),
        ([4, 4, 3, 1], "AB", [4, 0], "A"),
        ([3, 9, 5, 2, 1, 4], "ABC", [0, 3, 3], "tie"),
    ],
)
def test_the_base_game(deck, names, scores, result):
    game = unshuffled(deck, names)
    assert game.play() == game.winner() == result
    assert game.scores() == dict(zip(names, scores, strict=True))
    with pytest.raises(RuntimeError, match="over"):
        game.play_round()


def test_a_tie_leaves_the_pot_for_the_next_winner():
    game = unshuffled([4, 4, 3, 1])
    assert game.players[0].hand == deque([4, 3])
    tie = game.play_round()
    assert (tie.played, tie.winner, tie.pot_size, game.pot) == ({"A": 4, "B": 4}, None, 2, [4, 4])
    assert game.outcome() is None
    win = game.play_round()
    assert (win.winner, win.pot_size, game.players[0].won, game.log) == ("A", 0, [4, 4, 3, 1], [tie, win])


@pytest.mark.parametrize("seed", [0, 7, 2**255])
def test_a_seed_shuffles_as_the_standard_library_does(seed):
    deck = list(range(52))
    games = CardGame(deck, seed=seed), CardGame(deck, seed=random.Random(seed))
    random.Random(seed).shuffle(deck)
    assert hands(games[0]) == hands(games[1]) == [deck[0::2], deck[1::2]]


def test_a_player_called_tie_can_win():
    game = unshuffled([2, 1], ["tie", "B"])
    game.play()
    assert game.outcome() == Outcome("win", "tie", {"tie": 2, "B": 0}, rounds=1, pot=0)


@pytest.mark.parametrize(
    ("deck", "names", "rules", "scores", "pot"),
    [
        ([1, 2, 3, 4, 5], "AB", {"compare": "low"}, [4, 0], 0),
        ([5, 2, 1, 8], "AB", {"scoring": "value"}, [7, 9], 0),
        ([3, 2, 1, 4, 5], "ABC", {"extra_cards": "deal"}, [3, 0, 0], 0),
        ([3, 2, 1, 4, 5], "ABC", {"extra_cards": "deal", "end": "last_standing"}, [3, 2, 0], 0),
        ([7, 1, 7], "ABC", {}, [0, 0, 0], 3),
        ([7, 1, 7], "ABC", {"leftover": "split", "scoring": "value"}, [7, 0, 1], 1),
        # A has no card for the war, so B takes the pot without laying the 9.
        ([1, 5, 5, 2, 9], "CBA", {"ties": "war", "extra_cards": "deal"}, [0, 3, 0], 0),
        ([5, 5, 7, 7], "AB", {"ties": "war"}, [0, 0], 4),
        ([5, 5, 7, 7], "AB", {"ties": "war", "leftover": "split", "winnings": "hand"}, [2, 2], 0),
    ],
)
def test_variations(deck, names, rules, scores, pot):
    game = unshuffled(deck, names, **rules)
    game.play()
    assert (list(game.scores().values()), game.outcome().pot) == (scores, pot)


@pytest.mark.parametrize(
    ("pickup", "taken"), [("laid", [9, 1, 9, 2, 4, 5, 8]), ("winner_first", [9, 4, 8, 9, 1, 2, 5])]
)
def test_only_the_tied_go_to_war(pickup, taken):
    game = unshuffled(
        [9, 1, 9, 2, 3, 4, 5, 14, 8], "ABC", ties="war", face_down=1, winnings="hand", pickup=pickup
    )
    assert game.play_round().played == {"A": 9, "B": 1, "C": 9}
    assert hands(game) == [[], [3, 14], taken]


def test_winner_first_knows_who_laid_a_carried_pot():
    game = unshuffled([4, 4, 1, 2, 7, 7], winnings="hand", pickup="winner_first")
    game.play_round()
    game.play_round()
    assert hands(game) == [[7], [7, 4, 2, 4, 1]]


@pytest.mark.parametrize(
    ("cap", "kind", "period"), [(5, "capped", None), (6, "cycle", 4), (None, "cycle", 4)]
)
def test_the_smallest_cycle(cap, kind, period):
    game = unshuffled([1, 3, 4, 2], winnings="hand", max_rounds=cap)
    assert game.play() == "tie"
    assert (game.outcome().kind, game.outcome().period, len(game.log)) == (kind, period, cap or 6)


@pytest.mark.parametrize("chance", [{"pickup": "shuffled"}, {"strategies": ["random", "top"]}])
def test_a_repeat_is_no_cycle_while_chance_is_in_play(chance):
    for seed in range(50):
        game = unshuffled([1, 3, 4, 2], winnings="hand", seed=seed, max_rounds=200, **chance)
        game.play()
        assert game.outcome().kind != "cycle"


def test_the_base_game_has_no_cap():
    game = CardGame(range(20_002), seed=1)
    game.play()
    assert len(game.log) == 10_001


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"names": ["A"]}, "from 2 to 26, not 1"),
        ({"names": ["A", " "]}, "player 2 is blank"),
        ({"names": ["A", "A"]}, "Two players are called “A”"),
        ({"deck": [1, 2.5]}, "Card 2 of the deck is 2.5"),
        ({"deck": [True, 2]}, "True"),
        ({"deck": ["7", 2]}, "“7”"),
        ({"deck": "tarot"}, "“tarot”"),
        ({"face_down": 1}, "“face_down” has no effect unless “ties” is “war”"),
        ({"pickup": "laid"}, "“pickup” has no effect unless “winnings” is “hand”"),
        ({"ties": "duel"}, "Choose pot or war"),
        ({"strategies": ["top"]}, "each of the 2 players, not 1"),
        ({"strategies": ["top", "cheat"]}, "“cheat” is no strategy"),
        ({"strategies": [lambda hand: 99, "top"]}, "A does not hold 99"),
        ({"compare": lambda cards: ["Z"]}, "must name one or more of the players"),
        ({"max_rounds": 0}, "The most rounds"),
    ],
)
def test_a_refusal_names_its_cause(options, cause):
    with pytest.raises(ValueError, match=cause):
        CardGame(**{"deck": [1, 2, 3, 4], **options}).play()
