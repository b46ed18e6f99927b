"""Solving a hand that was played, and playing hands against a solution."""

import random
import re
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from games.kit.notation import parse_cards
from games.lobby.models import SavedGame
from games.poker.equity.combos import number_of
from games.poker.histories import read_text
from games.poker.services.solver import solving, spots
from games.poker.solver.marking import as_far_as_it_goes
from games.poker.solver.practice import play_hand
from tests.everything import heads_up
from tests.html import rows, text
from tests.live import move
from tests.poker.histories.samples import STARS
from tests.poker.importing import listed, upload
from tests.poker.solver.pages import SOLVER, fields, start, typed
from tests.poker.solver.spots import NUTS_OR_NOTHING, PAIRED_TURN, SMALL_FLOP

PLAY = f"{SOLVER}play/"


def phh(actions, stacks=(2000, 2000), variant="NT"):
    """The first player is the big blind."""
    blinds = [5, 10, *[0] * (len(stacks) - 2)]
    [hand] = read_text(
        f"variant = '{variant}'\nantes = {[0] * len(stacks)}\nblinds_or_straddles = {blinds}\nmin_bet = 10\n"
        f"starting_stacks = {list(stacks)}\nactions = {[each.strip() for each in actions.split(',')]}\n"
    )
    return hand


def solver_link(client, address, **query):
    found = re.search(r'href="([^"]*)"[^>]*>Solve this spot', client.get(address, query).content.decode())
    return found and found[1].replace("&amp;", "&")


def test_an_imported_hand_fills_in_the_spot_and_marks_the_decisions(owner, stranger):
    upload(owner, STARS)
    [address] = listed(owner)
    assert solver_link(owner, address, step=0).endswith("street=flop")
    page = owner.get(link := solver_link(owner, address))
    form = page.context["typed"]
    assert (form["board"], form["pot"], form["stack"]) == ("Kd 7c 2s 9h 3d", "1450", "9300")
    assert "68.97%" in form["river"]
    assert "Pot 14.50 93.00 behind" in text(page)
    assert re.search(r"Bet 10\.00 \d+% Played", text(page))
    assert [row[:2] for row in rows(page)[1:]] == [["River", "Call"]]
    assert "Yours" in text(owner.get(SOLVER, fields(page) | {"line": "bet 1000"}))
    assert stranger.get(link).status_code == 404


def test_a_solve_from_the_flop_is_sized_up_and_keeps_the_hand(owner):
    upload(owner, STARS)
    page = owner.get(solver_link(owner, listed(owner)[0], step=0))
    assert "Start solving" in text(page)
    sent = fields(page, SOLVER)
    assert sent["played"] == ["check,bet 400,call,9h,check,check,3d,bet 1000,call"]
    assert (sent["player"], sent["cards"]) == (["1"], ["AhKh"])


def test_a_hand_played_here_can_be_solved_by_its_player_and_by_anybody(owner, stranger, client):
    table = heads_up(owner, client)
    while not SavedGame.objects.filter(kind="hand").exists():
        player = owner if owner.get(table).context["your_turn"] else client
        move(player, table, action=player.get(table).context["live"].view.table.legal.stay.kind)
    saved = SavedGame.objects.filter(kind="hand").last().get_absolute_url()
    assert "Your hand" in text(owner.get(solver_link(owner, saved)))
    assert "The hand as it was played" in text(stranger.get(solver_link(stranger, saved)))


def test_a_call_with_a_beaten_hand_costs_the_bet(owner):
    asked = typed(NUTS_OR_NOTHING, range=["AA", "KK,QcQs"], target="0.01", played="bet 100,call", player=1)
    costs = [rows(owner.get(SOLVER, asked | {"cards": cards}))[1][3] for cards in ("KsKh", "QcQs", "3c3d")]
    assert costs[0].startswith(("Costs 100.0 Best: fold", "About 100.0"))
    assert costs[1].startswith(("Fine 0.0", "About 0.0"))
    assert costs[2].startswith("Not known")
    assert "not in this tree" in text(owner.get(SOLVER, asked | {"played": "bet 50,call", "cards": "KsKh"}))


@pytest.mark.parametrize(
    ("hand", "streets"),
    [
        (phh("p2 cbr 30, p1 f"), []),
        (
            phh(
                "d dh p1 AsAh, d dh p2 KsKh, p2 cbr 2000, p1 cc, p1 sm AsAh, "
                "p2 sm KsKh, d db 2c7d9h, d db 3c, d db 4d"
            ),
            [],
        ),
        (phh("p2 cc, p1 cc, d db 2c7d9h, p1 cbr 20, p2 f", variant="PO"), []),
        (
            phh(
                "p3 cc, p1 cc, p2 cc, d db 2c7d9h, p1 cbr 20, p2 f, p3 cc, d db 3c, p1 cbr 50, p3 f",
                [500] * 3,
            ),
            ["turn"],
        ),
    ],
    ids=["no flop", "all-in before it", "Omaha", "three see the flop"],
)
def test_only_a_street_that_began_heads_up_can_be_solved(hand, streets):
    assert spots.solvable_streets(hand) == streets


@pytest.mark.parametrize(
    ("stacks", "river", "line"),
    [
        (
            (2000, 2000),
            "p1 cbr 37, p2 cbr 111, p1 cbr 401, p2 f",
            ["bet 37", "raise 111", "raise 401", "fold"],
        ),
        ((2000, 310), "p1 cbr 1990, p2 f", ["bet 300", "fold"]),
        ((310, 2000), "p1 cbr 100, p2 cbr 900, p1 f", ["bet 100", "raise 300", "fold"]),
        ((9_000_000,) * 2, "p1 cbr 77777, p2 cbr 177777, p1 f", None),
    ],
)
def test_the_tree_has_the_sizes_really_bet(stacks, river, line):
    hand = phh(f"p2 cc, p1 cc, d db 2c7d9h, p1 cc, p2 cc, d db 3c, p1 cc, p2 cc, d db Kd, {river}", stacks)
    if line is None:
        with pytest.raises(ValueError, match="the stack"):
            spots.question_from(hand, "river")
        return
    question = spots.question_from(hand, "river")
    assert list(question.played.line) == line
    first = solving.start_of(solving.answer_now(question), question.target)
    assert len(list(as_far_as_it_goes(first, line))) == len(line) + 1


def test_a_bomb_pot_starts_from_any_two_cards():
    [hand] = read_text(
        """
        variant = 'NT'
        antes = [20, 20, 20]
        blinds_or_straddles = [0, 0, 0]
        min_bet = 10
        _bomb_pot = true
        starting_stacks = [500, 500, 500]
        actions = [
          'p1 cc', 'p2 cc', 'p3 cc', 'd db 2c7d9h', 'p1 cbr 30', 'p2 f', 'p3 cc',
          'd db 3c', 'p1 cbr 50', 'p3 f',
        ]
        """
    )
    question = spots.question_from(hand, "turn")
    assert (question.spot.pot, question.spot.stack) == (120, 450)
    assert question.spot.weights[0, number_of(parse_cards("AsAh"))] > 0.5


def test_streets_after_a_cap_is_reached_are_not_offered():
    capped = re.sub(r"(Zoë|Ann): (checks|bets|calls \$(4|10)).*\n", "", STARS)
    [hand] = read_text(capped.replace("$33", "$5").replace("$34.50", "$6.50"))
    assert spots.solvable_streets(hand) == []


def test_a_flop_that_is_too_large_offers_the_later_streets(owner, settings):
    settings.SOLVER_MEMORY = 10**7
    upload(owner, STARS)
    page = owner.get(solver_link(owner, listed(owner)[0], step=0))
    assert page.status_code == 400
    assert "Solve it from the turn Solve it from the river" in text(page)


def test_the_marks_go_when_the_board_is_changed(owner):
    upload(owner, STARS)
    sent = fields(owner.get(solver_link(owner, listed(owner)[0])))
    assert "The ranges are only an estimate" in text(owner.get(SOLVER, sent | {"raises": "4x"}))
    assert "This tree has no raises" in text(owner.get(SOLVER, sent | {"raises": ""}))
    assert "The ranges are only an estimate" not in text(owner.get(SOLVER, sent | {"board": "Kd7c2s9h4d"}))


def test_doing_as_the_solver_mostly_does_costs_nothing_and_leaving_its_path_makes_the_rest_rough():
    first, rough = solved(PAIRED_TURN, target=1), Counter()
    for number, choose in product(range(25), (np.argmax, np.argmin)):
        moves = []
        while not (hand := play_hand(first, 1, number, number % 2, moves)).is_over:
            chances = hand.position.chances[:, number_of(hand.cards[hand.player])]
            moves.append(hand.position.actions[choose(chances)])
        assert hand.cost == 0 or choose is np.argmin
        rough.update(later.is_rough for earlier, later in pairwise(hand.marks) if earlier.chance < 0.001)
    assert rough.keys() == {True}


def solved(asked, target=0.01):
    return solving.start_of(solving.answer_now(solving.read_question(**asked, target=target)), target)


def test_the_solver_is_dealt_its_range_and_plays_its_mix():
    first = solved(NUTS_OR_NOTHING)
    seen = Counter()
    for number in range(1000):
        hand = play_hand(first, 7, number, 1, [])
        seen[hand.cards[0][0].rank, hand.positions[1].line[0]] += 1
    assert [seen[14, "bet 100"], seen[4, "bet 100"], seen[4, "check"]] == pytest.approx(
        [600, 300, 100], abs=45
    )


def test_the_score_is_the_ev_lost_and_going_back_changes_nothing(owner):
    asked = typed(NUTS_OR_NOTHING, range=["AsAh,AsAd,AhAd,4s3s", "KK"], target="0.01", side="0", seed=3)
    page, aces = owner.get(PLAY, asked), 0
    for _ in range(16):
        aces += page.context["your_cards"][0].rank == 14
        sent = fields(page, PLAY) | {"moves": "check"}
        over = owner.get(PLAY, sent)
        assert text(owner.get(PLAY, sent)) == text(over)
        page = owner.get(PLAY, fields(over, PLAY) | {"side": "0"})
    # With too few bluffs the caller always folds, so only checking a bluff loses: the whole pot.
    assert page.context["hands"] == 16
    assert 0 < aces < 16
    assert page.context["lost"] == pytest.approx(100 * (16 - aces), abs=0.5)


@pytest.mark.parametrize("asked", [PAIRED_TURN, SMALL_FLOP], ids=["turn", "flop"])
def test_any_way_of_playing_comes_to_an_end(owner, asked):
    chance, address = random.Random(1), f"{start(owner, asked)}play/"
    page = owner.get(address, {"seed": 1})
    while page.context["hands"] < 12:
        sent, hand = fields(page, address), page.context["hand"]
        cards = [*hand.cards[0], *hand.cards[1], *hand.position.board]
        assert len(set(cards)) == len(cards)
        assert hand.player == int(sent["dealt"][0]) % 2 or hand.is_over
        assert ("a card face down" in page.content.decode()) != hand.is_over
        if not hand.is_over:
            sent["moves"] = chance.choice(page.context["actions"])[1]
        lost, page = page.context["lost"], owner.get(address, sent)
        assert page.context["lost"] >= lost - 0.01
    assert page.context["lost"] > 0
    assert owner.get(address, {"seed": 1, "moves": "check," * 9}).status_code == 400
