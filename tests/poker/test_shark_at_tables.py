"""What the shark learns at a table is stored with it."""

import pytest

from games.lobby.models import HiddenState
from games.poker.bots import roster
from games.poker.bots.policy import Bot
from games.poker.engine.betting.rules import PREFLOP
from games.poker.live import bots
from games.poker.repository.codecs import tables as codec
from tests.html import text
from tests.live import game_id, move
from tests.poker.test_tables import Seated, seats

pytestmark = pytest.mark.django_db


def stored(table):
    return codec.read_state(HiddenState.objects.get(game__slug=table).state)


def fold_hands(player, hands):
    player.ask("instant")
    while (view := player.wait())["hand_number"] <= hands:
        if view["your_turn"]:
            player.bet("fold")


@pytest.fixture
def asked(monkeypatch):
    """Each view and notes that the shark was given. It goes all-in."""
    calls = []

    def spy(view, notes):
        calls.append((view, notes))
        return {view.betting.largest_raise(): 1}

    monkeypatch.setattr(bots, "sharks_mix", spy)
    return calls


def test_the_shark_is_given_what_its_table_has_seen_and_nobody_else_is(asked):
    ann = Seated(players=seats("shark"), buy_in=100_000)
    fold_hands(ann, 30)
    view, notes = asked[-1]
    assert list(notes) == [1 - view.seat]
    assert (notes[1 - view.seat].hands >= 28, notes[1 - view.seat].lean(PREFLOP) > 0) == (True, True)
    assert "notebook" not in str(ann.state)

    fold_hands(Seated(players=seats("shark")), 1)
    assert max((each.hands for each in asked[-1][1].values()), default=0) <= 1


def test_a_table_of_people_keeps_no_notes(stacked):
    ann = Seated(players=seats("friend"))
    Seated(ann.id, "Bo")
    ann.bet("fold")
    assert not stored(ann.id).notebook.players


def test_a_mucked_hand_is_not_learnt_from(stacked):
    def notes_after(cards):
        stacked.cards = f"Ah {cards[0]} Ad {cards[1]} Js 9d 7h 4c 2s"
        ann = Seated(players=seats("shark"))
        ann.ask("instant")
        for action in ("call", *["check"] * 3):
            assert ann.bet(action).json()["applied"]
        return stored(ann.id).notebook.on(0)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(bots, "sharks_mix", lambda view, notes: {view.betting.legal_actions().stay: 1})
        kings, nothing, jacks = map(notes_after, [("Kh", "Kd"), ("3h", "6d"), ("Jh", "Jd")])
    assert kings.hands == 1
    assert kings == nothing != jacks


def test_a_hint_says_when_it_is_not_the_sound_play(owner, stacked, monkeypatch):
    monkeypatch.setitem(roster.BOTS, "casual", Bot.from_function("casual", "", lambda view: "fold"))
    stacked.cards = "Ah 7c Ad 2d Js 9d 8h 4c 3s"
    address = owner.post("/poker/tables/", {"name": ["Ann", ""], "who": ["person", "casual"]}).url
    move(owner, address, request="instant")

    def hint():
        return text(owner.get(address, {"hint": owner.get(address).context["turn"]}))

    assert "Sound play" not in hint()
    while stored(game_id(address)).table.hands_dealt < 30 or not stored(game_id(address)).table.in_hand:
        table = stored(game_id(address)).table
        move(owner, address, **{"action": "raise 23"} if table.in_hand else {"request": "next_hand"})
    assert (
        "Sound play would fold more often here, but in 30 hands, Casual 1 has seemed to fold more" in hint()
    )
