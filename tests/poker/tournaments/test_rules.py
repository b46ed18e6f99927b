"""The rules of a tournament, with no cards: each test says how a table's hand came out."""

import random
from dataclasses import replace
from decimal import Decimal
from math import ceil

import pytest

from games.kit.errors import IllegalMove, InvalidInput
from games.poker.engine.table.config import Blinds
from games.poker.engine.tournament.config import Level, TournamentConfig
from games.poker.engine.tournament.online import Hold, OnlineTournament
from games.poker.engine.tournament.seating import Chair, Seating, SeatPlan
from games.poker.engine.tournament.state import Stage
from games.poker.engine.tournament.suggestions import suggest_levels, suggest_payouts
from games.poker.engine.tournament.view import TournamentView

LEVELS = (
    Level(60, Blinds(5, 10, 0, 0)),
    Level(30),
    Level(60, Blinds(10, 20, 0, 0)),
    Level(60, Blinds(20, 40, 0, 0)),
)


def begun(*tables, size=3, payouts=(100,), **rules):
    """Each table is a string of its seats, with a dot for a free one. All are in their first hand."""
    config = TournamentConfig(100, LEVELS, size, buy_in=10, payouts=tuple(map(Decimal, payouts)), **rules)
    tournament = OnlineTournament(config, Seating(size), source=random.Random(1).randbytes)
    for name in sorted("".join(tables).replace(".", "")):
        tournament.register(name)
    for number, seats in enumerate(tables, 1):
        tournament.seating.tables[number] = SeatPlan(
            [None if name == "." else name for name in seats], big_blind=0
        )
    tournament.start()
    tournament.direct()
    return tournament


def hand(tournament, table, **stacks):
    """It gives the tables that deal next."""
    tournament.finish_hand(table, stacks)
    return tournament.direct()


def seats(tournament):
    return ["".join(name or "." for name in table.seats) for table in tournament.seating.tables.values()]


def results(tournament):
    return {each.name: (each.place, each.prize) for each in TournamentView.of(tournament).players}


def test_the_player_due_the_big_blind_moves_to_the_seat_that_has_it_soonest():
    tournament = begun("abcdef", "g.hijk", size=6)
    tournament.seating.tables[1].big_blind, tournament.seating.tables[2].big_blind = 5, 3
    hand(tournament, 2, i=0, j=0, g=300)  # The big blind's own seat is free, but has the small blind next.
    assert seats(tournament) == ["abcdef", "g.h..k"], "nobody moves in the middle of a hand"
    assert tournament.hold_on(2) is Hold.PLAYERS, "it is three short"
    assert sorted(hand(tournament, 1)) == [1, 2]
    assert seats(tournament) == [".bcdef", "g.h.ak"]


def test_only_a_longest_table_gives_a_player():
    tournament = begun("abcde", "fghi.", "jklm.", size=5)
    hand(tournament, 3, j=0, k=0, l=300)
    hand(tournament, 2)
    assert seats(tournament) == ["abcde", "fghi.", "..lm."]


def test_a_table_breaks_as_soon_as_the_rest_can_seat_everybody():
    tournament = begun("ab.", "cde", "fg.")
    assert hand(tournament, 2, c=0, d=200) == []
    assert list(tournament.seating.tables) == [1, 3]
    assert {seats(tournament)[0][2], seats(tournament)[1][2]} == {"d", "e"}


def test_the_larger_stack_places_higher_and_equal_ones_split():
    tournament = begun("abcde", size=5, payouts=(45, 30, 15, 10))
    hand(tournament, 1, a=50, b=50, c=150, d=20, e=230)
    hand(tournament, 1, a=0, b=0, c=0, d=0, e=500)
    # The prizes are 23, 15, 7 and 5.
    assert results(tournament) == {"e": (1, 23), "c": (2, 15), "a": (3, 6), "b": (3, 6), "d": (5, 0)}
    assert tournament.stage is Stage.FINISHED


def test_on_the_bubble_tables_wait_for_each_other_and_those_who_go_out_at_two_tie():
    tournament = begun("abc", "def", payouts=(40, 30, 20, 10))
    assert hand(tournament, 1, a=0, b=200) == []
    assert tournament.hold_on(1) is Hold.HAND_FOR_HAND
    assert sorted(hand(tournament, 2, d=10, e=190)) == [1, 2]
    assert hand(tournament, 2, d=0, e=200) == []
    assert results(tournament)["d"] == (None, 0), "until the other table has finished"
    hand(tournament, 1, c=0, b=300)
    assert [results(tournament)[name] for name in "cda"] == [(4, 3), (4, 3), (6, 0)]
    assert not tournament.is_hand_for_hand


def test_off_the_bubble_the_first_out_finishes_lower():
    tournament = begun("abc", "def")
    hand(tournament, 1, a=0, b=200)
    hand(tournament, 2, d=0, e=200)
    assert [results(tournament)[name][0] for name in "ad"] == [6, 5]


def test_a_break_lets_the_hand_finish_and_a_pause_stops_the_level():
    tournament = begun("abc")
    tournament.tick(70)
    assert (hand(tournament, 1), tournament.hold_on(1), tournament.next_due()) == ([], Hold.BREAK, 90)
    tournament.pause()
    tournament.tick(1000)
    tournament.resume()
    assert tournament.next_due() == 1020
    tournament.tick(1020)
    assert (tournament.direct(), tournament.level.blinds.big_blind) == ([1], 20)
    tournament.tick(5000)
    assert (tournament.timer.level, tournament.next_due()) == (3, None)


def test_late_registration_opens_a_table_and_lasts_through_the_break():
    tournament = begun("abc", late_levels=1)
    tournament.tick(89)
    tournament.register("d")
    assert tournament.seating.chairs["d"].table == 2
    tournament.tick(90)
    assert sorted(hand(tournament, 1)) == [1, 2]
    assert [table.size for table in tournament.seating.tables.values()] == [2, 2]
    with pytest.raises(IllegalMove, match="closed"):
        tournament.register("e")


def test_a_rebuy_gives_the_seat_back_and_adds_to_the_pool_once():
    tournament = begun("abc", rebuy_levels=1, most_rebuys=1)
    hand(tournament, 1, a=0, b=200)
    tournament.rebuy("a")
    tournament.rebuy("a")
    assert (tournament.seating.chairs["a"], tournament.prizes) == (Chair(1, 0), [40])
    hand(tournament, 1, a=0, b=300)
    with pytest.raises(IllegalMove):
        tournament.rebuy("a")


def test_the_last_to_go_out_has_half_a_minute_to_rebuy():
    tournament = begun("ab.", rebuy_levels=1)
    assert (hand(tournament, 1, a=0, b=200), tournament.next_due()) == ([], 30)
    tournament.rebuy("a")
    assert tournament.direct() == [1]
    hand(tournament, 1, a=0, b=300)
    tournament.tick(30)
    tournament.direct()
    assert results(tournament) == {"b": (1, 30), "a": (2, 0)}


def test_more_payouts_than_players_still_pay_the_whole_pool():
    assert begun("ab.", payouts=(45, 30, 25)).prizes == [12, 8]


def test_one_that_runs_on_for_hours_past_its_last_level_pauses_itself():
    tournament = begun("ab.")
    tournament.tick(7 * 3600)
    assert (hand(tournament, 1), tournament.stage) == ([], Stage.PAUSED)
    tournament.resume()
    assert tournament.direct() == [1]


def test_a_new_structure_keeps_the_levels_number_and_its_time():
    tournament = begun("abc")
    tournament.tick(100)
    tournament.change_structure(
        replace(tournament.config, levels=(LEVELS[0], Level(300, Blinds(8, 16, 0, 0)), LEVELS[3]))
    )
    assert (tournament.level.blinds.big_blind, tournament.next_due()) == (16, 390)
    with pytest.raises(InvalidInput, match="cannot be a break"):
        tournament.change_structure(replace(tournament.config, levels=LEVELS[:2]))


@pytest.mark.parametrize("seed", range(40))
def test_any_tournament_keeps_its_chips_and_its_tables_even(seed):
    chance = random.Random(seed)
    size = chance.randint(2, 10)
    config = TournamentConfig(100, LEVELS, size, buy_in=7, late_levels=1, rebuy_levels=chance.randint(0, 2))
    tournament = OnlineTournament(config, Seating(size), source=chance.randbytes)
    for _ in range(chance.choice([2, 5, 11, 23, 60])):
        tournament.add_bot("casual")
    tournament.start()
    tournament.direct()
    while tournament.stage is not Stage.FINISHED:
        tables = tournament.seating.tables
        tournament.tick(tournament.now + 2)
        if tournament.takes_players and chance.random() < 0.2:
            tournament.register(f"Late {tournament.now}")
        elif rebuyers := [name for name, each in tournament.entrants.items() if tournament.may_rebuy(each)]:
            tournament.rebuy(rebuyers[0])
        playing = [number for number in tables if tables[number].in_hand]
        assert (
            playing
            or tournament.level.blinds is None
            or tournament.players_left == 1
            or rebuyers
            or tournament.direct()
        )
        if playing:
            winner, *others = chance.sample(
                tables[number := chance.choice(playing)].names, k=tables[number].size
            )
            stacks = {name: chance.choice([0, 1, 1, 1]) * tournament.entrants[name].chips for name in others}
            won = sum(tournament.entrants[name].chips for name in tables[number].names) - sum(stacks.values())
            tournament.finish_hand(number, stacks | {winner: won})
        before = {
            name: chair for name, chair in tournament.seating.chairs.items() if tables[chair.table].in_hand
        }
        dealing = tournament.direct()

        assert sum(each.chips for each in tournament.entrants.values()) == 100 * tournament.entries
        if tournament.stage is Stage.FINISHED:
            break
        seated = [name for table in tables.values() for name in table.names]
        assert sorted(seated) == sorted(name for name, each in tournament.entrants.items() if each.chips)
        assert before.items() <= tournament.seating.chairs.items()
        sizes = [table.size for table in tables.values()]
        for number in dealing:
            assert len(tables) == ceil(len(seated) / size)
            assert tables[number].size < max(sizes) or max(sizes) - min(sizes) <= 1
    places = sorted(place for place, _ in results(tournament).values())
    assert all(place == places.index(place) + 1 for place in places)
    assert sum(prize for _, prize in results(tournament).values()) == 7 * tournament.entries


@pytest.mark.parametrize("players", [2, 6, 12, 40, 200])
@pytest.mark.parametrize("chips", [500, 1500, 10_000, 25_000, 10**6])
@pytest.mark.parametrize("hours", [0.5, 2, 4, 8])
def test_a_suggested_structure_is_round_and_ends_in_time(players, chips, hours):
    levels = suggest_levels(players=players, chips=chips, minutes=round(60 * hours))
    TournamentConfig(chips, levels).check()
    small = [level.blinds.small_blind for level in levels if level.blinds]
    assert small == sorted({*small})
    assert all(each % small[0] == 0 and len(str(each).rstrip("0")) <= 3 for each in small)
    assert 100 <= chips / (2 * small[0]) <= 500
    seconds = 0
    for level in levels:  # A tournament is about over once all its chips are 20 big blinds.
        seconds += level.seconds
        if level.blinds and level.blinds.big_blind >= 0.8 * players * chips / 20:
            break
    assert 0.75 * hours <= seconds / 3600 <= 1.25 * hours
    assert any(level.blinds is None for level in levels) == (hours > 2)


def test_suggested_payouts_fall_and_add_up():
    assert [len(suggest_payouts(players)) for players in (2, 6, 9, 20, 200)] == [1, 2, 3, 4, 30]
    for players in range(1, 201):
        payouts = list(suggest_payouts(players))
        assert (sum(payouts), payouts) == (100, sorted(payouts, reverse=True))
