from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.highcard.engine import CardGame, GameState
from tests.highcard.engine.variations import variations

seeds = st.integers(0, 2**64)


@settings(max_examples=300)
@given(variations(), seeds)
def test_no_card_is_ever_made_or_lost(options, seed):
    game = CardGame(**options, seed=seed)
    dealt = Counter(card for player in game.players for card in player.hand)
    extra = len(options["deck"]) % len(game.players) if options["extra_cards"] == "drop" else 0
    assert (Counter(options["deck"]) - dealt).total() == extra
    while not game.is_over():
        seat = game.waiting()[0]
        game.apply(seat, game.choose(seat))
        held = [card for player in game.players for card in (*player.hand, *player.won)]
        assert Counter(held + game.pot) == dealt


@given(st.lists(st.integers(1, 6), max_size=60), st.integers(2, 6), seeds)
def test_in_the_base_game_hands_stay_equal_and_a_lone_high_card_empties_the_pot(deck, players, seed):
    game = CardGame(deck, list("ABCDEF")[:players], seed)
    while not game.is_over():
        cards = list(game.play_round().played.values())
        assert len({len(player.hand) for player in game.players}) == 1
        assert (game.pot == []) == (cards.count(max(cards)) == 1)
    assert len(game.log) == len(deck) // players


@settings(max_examples=200)
@given(variations(), seeds, st.integers(0, 60))
def test_a_seed_repeats_a_game_and_so_does_a_snapshot_from_any_moment(options, seed, cards):
    whole, paused = CardGame(**options, seed=seed), CardGame(**options, seed=seed)
    whole.play()
    for _ in range(cards):
        for seat in paused.waiting()[:1]:
            paused.apply(seat, paused.choose(seat))
    state = paused.state()
    paused.play()

    restored = GameState.from_json(state.to_json())
    assert (restored, hash(restored)) == (state, hash(state))
    resumed = CardGame.resume(restored)
    resumed.play()
    assert whole.log == paused.log == resumed.log
    assert whole.outcome() == resumed.outcome()


def test_a_snapshot_asks_for_the_plugins_that_it_cannot_hold():
    state = CardGame([1, 2], shuffle=False, scoring=max).state()
    with pytest.raises(ValueError, match="its own scoring"):
        CardGame.resume(state)
    assert CardGame.resume(state, scoring=lambda cards: -len(cards)).play() == "A"


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"version": 2}'])
def test_other_json_is_no_snapshot(text):
    with pytest.raises(ValueError, match="not the state of a game"):
        GameState.from_json(text)
