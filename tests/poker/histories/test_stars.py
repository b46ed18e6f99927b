import random
from datetime import datetime

import pytest

from games.poker.engine.hand.events import Show
from games.poker.histories import read_text
from games.poker.histories.history import HandHistory
from tests.poker.histories.played import as_pokerstars, random_play
from tests.poker.histories.samples import HEADER, STARS, STARS_NETS, changed, many, nets, one, reason, stars

BLINDS = "Bo: posts small blind $0.50 / Cy: posts big blind $1"
ALL_IN = f"{BLINDS} / Ann: raises $49 to $50 / Bo: calls $49.50 and is all-in / Cy: folds"
SHOWS = "Ann: shows [Ah Ad] / Bo: shows [Kh Kd]"
RUNOUT = "*** FLOP *** [2c 7d 9s] / *** TURN *** [2c 7d 9s] [Jc] / *** RIVER *** [2c 7d 9s Jc] [3s]"
GG = "Poker Hand #RC55: Hold'em No Limit  ($0.5/$1) - 2024/03/09 07:05:09"
FOUR = (("Ann", 100), ("Bo", 50), ("Cy", 80), ("Di", 60))


def test_a_hand_is_kept_as_the_site_had_it():
    hand = one(STARS)
    assert nets(hand) == STARS_NETS
    assert (hand.format, hand.id, hand.table, hand.unit) == ("pokerstars", "1001", "Wren II", "USD")
    assert (hand.stacks, hand.pot, hand.you, hand.button) == ([5000, 108025, 10000], 3450, 2, 2)
    assert (hand.played, hand.disputed) == (datetime(2024, 3, 9, 7, 5, 9), False)


@pytest.mark.parametrize(
    ("header", "unit"),
    [
        (
            "PokerStars Game #1:  Hold'em No Limit ($0.50/$1.00 - $40 Cap -  USD) - 2014/01/06 7:09:08 ET",
            "USD",
        ),
        (
            "PokerStars Zoom Hand #1:  Hold'em No Limit (€0.50/€1) - 2017/01/06 17:09:08 CET [2017/01/06 11:09:08 ET]",
            "EUR",
        ),
        (
            "PokerStars Home Game Hand #1: {Omaha (1/2) Club}  Hold'em No Limit ($0.50/$1 CAD) - 2020/05/01 20:00:00",
            "CAD",
        ),
        ("POKERSTARS GAME #1:  HOLD'EM NO LIMIT (£0.50/£1) - 2008/05/01 - 20:00:00 (ET)", "GBP"),
        ("PokerStars Hand #1:  8-Game (Hold'em No Limit, Rs. 0.50/Rs. 1)", "INR"),
        (
            "PokerStars Hand #1:  Mixed NLH/PLO (Hold'em No Limit, $0.50/$1.00 USD) - 2012/01/01 1:02:03 ET",
            "USD",
        ),
        ("PokerStars Hand #1:  Hold'em No Limit (0.50/1) - 2020/05/01 20:00:00 ET", "play"),
        (
            "PokerStars Hand #1: Tournament #9, $1+$0.10 USD Hold'em No Limit - Level I (0.50/1) - 2020/05/01",
            "tournament",
        ),
        (
            "PokerStars Hand #1: Tournament #9, $5+$1 USD 8-Game (Hold'em No Limit) - Match Round I, Level II (0.50/1)",
            "tournament",
        ),
        (
            "Poker Hand #TM1: Tournament #9, Omaholic Bounty $5 Hold'em No Limit - Level7(0.5/1(0.1)) - 2024/01/02 03:04:05",
            "tournament",
        ),
    ],
)
def test_headers(header, unit):
    hand = one(changed(STARS, HEADER, header))
    assert (hand.unit, hand.big_blind, nets(hand)) == (unit, 100, STARS_NETS)


@pytest.mark.parametrize(
    "game",
    [
        "6+ Hold'em No Limit",
        "Split Hold'em No Limit",
        "Hold'em Limit",
        "Omaha Limit",
        "Omaha Hi/Lo Pot Limit",
        "Pot Limit Omaha Hi/Lo",
        "5 Card Omaha Pot Limit",
        "6 Card Omaha Pot Limit",
        "PLO-5",
        "PLO-6 Pot Limit",
        "Omaha (NL postflop)",
        "Omaha Pot Limit (NL postflop)",
        "Courchevel Pot Limit",
    ],
)
def test_other_games_are_named(game):
    assert reason(changed(STARS, "Hold'em No Limit", game)) == f"It is another game: “{game}”."


@pytest.mark.parametrize(
    "name",
    [
        "Ann: folds",
        "Ann :D",
        "/\\x[]",
        "Big Blind",
        "Ann (2)",
        "Seat 1: x",
        "Ann collected",
        "*** A",
        "Dealt to Ann",
        "=1+1",
        "x [Ah Kd]",
        '"Q"',
        "Ann said",
        "Ann2",
    ],
)
def test_any_name_is_only_a_name(name):
    assert nets(changed(STARS, "Zoë", name)) == {"Bo": -0.5, name: -17, "Ann": 16}


@pytest.mark.parametrize(
    "line",
    [
        'Bo said, "Ann: raises $5 to $9"',
        'Ann said, "Bo collected $33 from pot"',
        'Watcher [observer] said, "Zoë: folds"',
        f'Bo said, "{HEADER}"',
        "Di joins the table at seat #4",
        "Di: sits out",
        "Bo has timed out while disconnected",
        "Bo finished the tournament in 3rd place and received $4.10.",
        "Ann wins the $2 bounty for eliminating Bo",
        "Bo re-buys and receives 1500 chips for $1.00",
    ],
)
def test_chat_and_comings_and_goings_change_nothing(line):
    assert nets(changed(STARS, "Ann: bets $4", f"{line}\nAnn: bets $4")) == STARS_NETS


def test_who_is_dealt_in():
    seats = [
        ("Ann", 100),
        ("Bo", 50, " is sitting out"),
        ("Cy", 80),
        ("Di", 9, " out of hand (moved from another table)"),
        ("Ed", 5, " is sitting out"),
    ]
    text = stars(
        f"{BLINDS} / Ann: folds / Bo: folds / Cy collected $1 from pot", "Total pot $1 | Rake $0", seats=seats
    )
    assert nets(changed(text, "$80 in chips", "$80 in chips, $1.50 bounty")) == {
        "Bo": -0.5,
        "Cy": 0.5,
        "Ann": 0,
    }


@pytest.mark.parametrize(("collected", "total"), [("2.50", "2.50"), ("5.50", "5.50")])
def test_an_uncalled_bet_with_no_line_is_worked_out(collected, total):
    action = f"{BLINDS} / Ann: raises $3 to $4 / Bo: folds / Cy: folds / Ann collected ${collected} from pot"
    hand = one(stars(action, f"Total pot ${total} | Rake $0"))
    assert (nets(hand), hand.pot) == ({"Bo": -0.5, "Cy": -1, "Ann": 1.5}, 250)


@pytest.mark.parametrize(
    ("post", "answer", "lost"),
    [
        ("Di: posts small & big blinds $1.50", "calls $2", 3.5),
        ("Di: posts big blind $1", "calls $2", 3),
        ("Di: posts small blind $0.50", "calls $3", 3.5),
        ("Di: posts small blind $0.50", "calls $2.50", 3),
        ("Di: posts missed blind $0.5 / Di: posts big blind $1", "calls $2", 3.5),
        ("Di: straddle $2", "calls $1", 3),
    ],
)
def test_dead_and_live_posts(post, answer, lost):
    action = f"{BLINDS} / {post} / Ann: raises $2 to $3 / Bo: folds / Cy: folds / Di: {answer} / *** FLOP *** [2c 7d 9s]"
    pot = lost + 4.5
    text = stars(
        f"{action} / Di: folds / Ann collected ${pot} from pot", f"Total pot ${pot} | Rake $0", seats=FOUR
    )
    assert nets(text) == {"Bo": -0.5, "Cy": -1, "Di": -lost, "Ann": lost + 1.5}


def test_cards_in_a_fold_in_part_or_only_in_the_summary():
    text = changed(
        STARS,
        "Bo: folds",
        "Bo: folds [4c XX]",
        "Zoë: shows [Ks Qs] (a pair of Kings)",
        "Zoë: mucks hand",
        "showed [Ks Qs] and lost",
        "mucked [Ks Qs]",
    )
    hand = one(text)
    assert hand.cards == {1: ["Ks", "Qs"], 2: ["Ah", "Kh"]}
    assert Show(0, ["4c", "??"]) in hand.events


@pytest.mark.parametrize("second", ["[2c 7d 9s Jc] [Kc]", "[Kc]"])
def test_a_board_run_twice(second):
    boards = f"*** FLOP *** [2c 7d 9s] / *** TURN *** [2c 7d 9s] [Jc] / *** FIRST RIVER *** [2c 7d 9s Jc] [3s] / *** SECOND RIVER *** {second}"
    ends = f"*** FIRST SHOW DOWN *** / {SHOWS} / Ann collected $50 from pot / *** SECOND SHOW DOWN *** / Bo collected $49 from pot"
    hand = one(
        stars(
            f"{ALL_IN} / {boards} / {ends}",
            "Total pot $101 | Rake $2 / Hand was run twice / FIRST Board [2c 7d 9s Jc 3s] / SECOND Board [Kc]",
        )
    )
    assert [" ".join(board) for board in hand.boards] == ["2c 7d 9s Jc 3s", "2c 7d 9s Jc Kc"]
    assert (nets(hand), hand.disputed) == ({"Bo": -1, "Cy": -1, "Ann": 0}, False)


@pytest.mark.parametrize(
    ("ending", "ann", "bo"),
    [
        ("Ann cashed out the hand for $80.10 | Cash Out Fee $0.81", 30.1, -50),
        ("Bo cashed out the hand for $17 | Cash Out Fee $0.17 / Ann collected $99 from pot", 49, -33),
        (
            "Ann: Chooses to EV Cashout / Ann: Pays Cashout Risk ($18.5) / Ann collected $99 from pot",
            30.5,
            -50,
        ),
        (
            "Ann: get an all-in insurance (premium ($0/$4/$0) for ($0/$10.8/$0) - (Mandatory/Main/Sub)) / Ann: pay premium of all-in insurance ($4) / Ann collected $99 from pot",
            45,
            -50,
        ),
        ("Bo: Receives All-in Insurance compensation ($17) / Ann collected $99 from pot", 49, -33),
        ("Bo: Receives Cashout ($17) / Ann collected $99 from pot", 49, -33),
    ],
)
def test_cash_outs(ending, ann, bo):
    hand = one(stars(f"{ALL_IN} / {RUNOUT} / {SHOWS} / {ending}", "Total pot $101 | Rake $2"))
    assert (nets(hand), hand.disputed) == ({"Bo": bo, "Cy": -1, "Ann": ann}, False)


@pytest.mark.parametrize(("tax", "won"), [("$0", 108), ("$0.5", 108), ("$0.5", 107.5)])
def test_ggpokers_jackpot_tax_and_house_money(tax, won):
    action = f"Cash Drop to Pot : total $10 / {ALL_IN} / Dealt to Bo / {SHOWS} / {RUNOUT} / *** SHOWDOWN *** / Ann collected ${won} from pot"
    hand = one(
        stars(action, f"Total pot $111 | Rake $2 | Jackpot $1 | Bingo $0 | Fortune $0 | Tax {tax}", header=GG)
    )
    assert (hand.format, hand.id, nets(hand)) == ("ggpoker", "RC55", {"Bo": -50, "Cy": -1, "Ann": won - 50})


def test_a_showdown_paid_to_the_wrong_hand_is_kept_and_flagged():
    hand = one(changed(STARS, "Ann collected", "Zoë collected"))
    assert (nets(hand), hand.disputed) == ({"Bo": -0.5, "Zoë": 16, "Ann": -17}, True)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("Total pot $34.50", "Total pot $35.50", "the bets come to 34.50, but the pot is given as 35.50"),
        ("collected $33", "collected $30", "31.50 is paid out"),
        ("Zoë: calls $4\n", "", "neither calls the bet of 4 nor folds"),
        ("Zoë: calls $4", "Zoë: calls $3", "calls to 3, though the bet is 4"),
        ("Ann ($100", "Ann ($10", "puts in 10 with 3 left"),
        ("Ann: checks", "Bo: checks", "acts after folding"),
        ("Ann collected", "Bo collected", "is paid after folding"),
        ("Bo: folds", "Cy: folds", "“Cy” plays, but is not in the list of seats"),
        ("[Ks Qs]", "[Kd Qs]", "Kd is dealt twice"),
        ("Board [Kd 7c 2s 9h 3d]", "Board [Kd 7c 2s 9h 4d]", "The board changes"),
        ("Ann: checks", "Ann: Pays Toll ($3)", "of a kind that is not known"),
        ("$", "?", "saved in another encoding"),
    ],
)
def test_what_does_not_add_up_is_skipped(old, new, why):
    assert why in reason(changed(STARS, old, new))


def test_a_hand_cut_anywhere_is_skipped_or_right_and_the_next_is_read():
    for end in range(len(HEADER), len(STARS), 3):
        first, second = read_text(f"{STARS[:end]}\n{STARS}")
        assert nets(second) == STARS_NETS
        assert (
            nets(first) == STARS_NETS
            if isinstance(first, HandHistory)
            else (first.line, "cut off" in first.reason) == (1, True)
        )


def test_archives_and_joined_files():
    indented = "".join(f" {line}  \n" for line in STARS.splitlines())
    text = f"Your last hands\n\n*********** # 1 **************\n{indented}*********** # 2 **************\n{STARS.strip()}\ufeff{STARS}{STARS}"
    assert [nets(hand) for hand in read_text(text)] == [STARS_NETS] * 4


def test_a_skip_gives_its_line_also_far_into_a_file():
    *hands, skipped, last = read_text(f"{many(400)}\n{STARS[:300]}\n{STARS}")
    assert (len(hands), skipped.line, last.id) == (400, many(400).count("\n") + 2, "1001")


def test_a_hand_that_lost_its_first_line_is_reported():
    headless = STARS.partition("\n")[2]
    assert [isinstance(each, HandHistory) for each in read_text(headless + STARS + headless)] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("returns", [True, False])
def test_random_hands_come_to_what_the_engine_paid(returns):
    chance = random.Random(8)
    for number in range(300):
        play = random_play(chance, ante=chance.choice([0, 4]))
        lines = as_pokerstars(play, number).splitlines()
        hand = one("\n".join(line for line in lines if returns or not line.startswith("Uncalled")))
        won = [
            after - before
            for before, after in zip(play.betting.starting_stacks, play.ending().stacks, strict=True)
        ]
        assert (list(nets(hand).values()), hand.disputed) == (won, False)
