"""The Winning network, Ignition, Winamax, iPoker, 888 and partypoker."""

import re
from datetime import datetime

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import Post, Show
from games.poker.histories import Skipped, read_text
from games.poker.histories.transcripts.text import amount
from tests.poker.histories.samples import changed, from_bytes, one, reason, zipped
from tests.poker.histories.sites import (
    IGNITION,
    IPOKER,
    NETS,
    NEW_PARTY,
    OLD_WPN,
    PACIFIC,
    PARTY,
    SITES,
    WINAMAX,
    WPN,
)

IDS = {"winamax": "1234567890123456789-42-1709967909", "partypoker, new": "1709967909abc"}
UNITS = {"winamax": "EUR", "ipoker": "EUR", "wpn, old": "chips"}


def nets(text):
    return [float(net) for net in one(text).results.values()]


@pytest.mark.parametrize("site", SITES)
def test_each_site_gives_the_same_hand(site):
    hand = one(SITES[site])
    assert (hand.format, hand.id) == (site.partition(",")[0], IDS.get(site, "77000001"))
    assert hand.names == (
        ["Small Blind", "Big Blind", "Dealer"] if site == "ignition" else ["Bo", "Zoë", "Ann"]
    )
    assert (hand.stacks, hand.small_blind, hand.big_blind) == ([5000, 108025, 10000], 50, 100)
    assert (hand.button, hand.you, list(hand.cards[2])) == (2, 2, ["Ah", "Th"])
    assert (hand.boards, hand.pot, nets(SITES[site])) == ([["Kd", "7c", "2s", "9h"]], 1450, NETS)
    assert (hand.unit, hand.played) == (UNITS.get(site, "USD"), datetime(2024, 3, 9, 7, 5, 9))


@pytest.mark.parametrize("site", SITES)
def test_a_hand_that_is_cut_off_anywhere_is_right_or_skipped(site):
    for end in range(len(text := SITES[site])):
        for hand in read_text(text[:end]):
            assert isinstance(hand, Skipped) or [net / 100 for net in hand.nets] == NETS, text[:end]


@pytest.mark.parametrize("site", SITES)
def test_a_hand_that_has_lost_any_line_is_right_or_skipped(site):
    lines = SITES[site].splitlines(keepends=True)
    for lost in range(len(lines)):
        for hand in read_text("".join(lines[:lost] + lines[lost + 1 :])):
            assert isinstance(hand, Skipped) or sorted(net / 100 for net in hand.nets) == sorted(NETS), lines[
                lost
            ]


@pytest.mark.parametrize("site", SITES)
def test_files_that_are_joined_with_a_broken_hand_between(site):
    text = SITES[site]
    first, broken, last = read_text(text + text[: text.index("s2" if site == "ipoker" else "2s")] + text)
    assert (first, last, isinstance(broken, Skipped)) == (one(text), one(text), True)


@pytest.mark.parametrize("site", [site for site in SITES if site != "ignition"])
@pytest.mark.parametrize("name", ["Zoë calls", "Ann bets 4", "(x) [y]", "Zoë Zoë", "...", "Player 1"])
def test_a_name_may_look_like_anything(site, name):
    hand = one(re.sub(r"\bBo\b(?!:)", name, SITES[site].replace("Bo: Zoë calls [$9 USD]\n", "")))
    assert (hand.names[0], [net / 100 for net in hand.nets]) == (name, NETS)


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [
        *(
            (WINAMAX, "Holdem no limit", game)
            for game in ("5 Card Omaha pot limit", "Holdem limit", "Omaha8 pot limit")
        ),
        *(
            (WPN, "Holdem(No Limit)", game)
            for game in ("Omaha H/L(Pot Limit)", "Holdem(All-in or Fold Limit)")
        ),
        (WPN, "Holdem(No Limit)", "5Card Omaha (Pot Limit)"),
        *((OLD_WPN, "(Hold'em)", game) for game in ("(Omaha HiLow)", "(Six Plus Hold'em)")),
        (OLD_WPN, "0.50/1 ", "1/2 "),
        *((IGNITION, "HOLDEM No Limit", game) for game in ("HOLDEM Fixed Limit", "OMAHA HiLo Pot Limit")),
        (IGNITION, "HOLDEM No Limit", "OMAHA Pot Limit"),
        *((IPOKER, "Holdem NL", game) for game in ("Holdem L", "Omaha HiLow PL", "Six Plus Holdem NL", "PL")),
        *((PACIFIC, "No Limit Holdem", game) for game in ("Fix Limit Holdem", "Pot Limit OmahaHL")),
        *(
            (PARTY, "NL Texas Hold'em", game)
            for game in ("FL Texas Hold'em", "PL Omaha Hi-Lo", "NL Double Hold'em")
        ),
        (PARTY, "NL Texas Hold'em", "NL Short Deck Hold'em"),
        (NEW_PARTY, "(NL)", "(Limit)"),
    ],
    ids=lambda value: value[:24],
)
def test_other_games_are_skipped_by_name(text, old, new):
    assert "another game" in reason(changed(text, old, new))


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        (
            WINAMAX,
            ("CashGame", 'Go Fast "A - B"', "Table:", "Table", "FLOP *** [", "FLOP ***: [", "(0€)", "()"),
        ),
        (WPN, ("Holdem(", "Holdem (")),
        (OLD_WPN, ("Player Bo folds", "Player  folds\nPlayer Bo folds")),
        (OLD_WPN, ("Wren", "Wren (JP)", "Rake 0.70", "Rake 0.45")),
        (OLD_WPN, ("Rake 0.70", "Rake 0.50. JP fee 0.20")),
        (
            IGNITION,
            (
                "Ignition",
                "Bodog.eu",
                "TBL#5 HOLDEM",
                " Zone Poker ID#5 HOLDEMZonePoker",
                "Total Pot($14.50)",
                "",
            ),
        ),
        (
            IGNITION,
            (
                "TBL#5",
                "[MVS] TBL#5",
                ":09\n",
                ":09 UTC\nTable Info: Version: 1\n",
                "Calls $2",
                "Call(timeout) $2",
            ),
        ),
        (
            IGNITION,
            (
                "Raises $3 to $3",
                "Raises $3",
                ": Small Blind $",
                ": Ante/Small Blind $",
                "Bets $4",
                "Bets chip info $4",
            ),
        ),
        (IGNITION, ("*** FLOP ***", "Card dealt to table", "*** TURN *** [Kd 7c 2s]", "Card to the table")),
        (IGNITION, ("*** FLOP *** [Kd 7c 2s]\n", "", "*** TURN *** [Kd 7c 2s] [9h]\n", "")),
        (
            IGNITION,
            (
                "Big Blind : Calls $4\n",
                "Big Blind : Calls $4\n" * 4,
                "$13.80\n",
                "$13.80\nDealer  [ME] : Hand result $13.80\n",
            ),
        ),
        (IGNITION, ("Big Blind : Folds\n", "Big Blind : Leave(Auto)\nBig Blind : Table deposit $20\n")),
        (IPOKER, ("€23.80", "€13.80")),
        (
            IPOKER,
            ("\n", "", "</session>", "", '<session sessioncode="1">', "<root>", "Holdem NL", "Holdem SL"),
        ),
        (
            IPOKER,
            (
                "€1,080.25",
                "1 080,25€",
                "€23.80",
                "23,80€",
                "€0.50",
                "0,50€",
                "2024-03-09 07:05:09",
                "09/03/2024 07:05",
            ),
        ),
        (IPOKER, ("€100", "€2", "2024-03-09 07:05:09", "09-Mar-2024 07:05:09")),
        (PACIFIC, ("$13.80", "$23.80")),
        (
            PACIFIC,
            (
                "888poker",
                "888poker.ca-on Snap Poker",
                " 09 03 2024 07:05:09",
                "",
                "** Dealing down cards **\n",
                "",
            ),
        ),
        (
            PACIFIC,
            (
                "$1,080.25",
                "1Â\xa0080,25 $",
                "$13.80",
                "13,80 $",
                "$0.50",
                "0,50 $",
                "Holdem",
                "Holdem Jackpot table",
            ),
        ),
        (
            PARTY,
            (
                "\n",
                "\n\0",
                "Seat 5:",
                "seat5:",
                "Seat 2:",
                "seat 2:",
                "cards.\n",
                "cards.",
                "[$3 USD]",
                "[ $3,00 USD ].",
            ),
        ),
        (PARTY, ("Bo posts", "Cy is sitting outBo posts", "$100 USD NL", "$0.50/$1 USD fastforward NL")),
        (
            PARTY,
            (
                "77000001 *****",
                "1111111111 ***** (Other Site)",
                "( $50 USD )",
                "( $0 USD )",
                "Zoë folds",
                "Zoë has left the table.",
            ),
        ),
        (NEW_PARTY, (" Rake: $0.70", "")),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else value[:12],
)
def test_each_sites_other_forms(text, pairs):
    hand = one(changed(text, *pairs))
    assert ([net / 100 for net in hand.nets], hand.boards) == (NETS, [["Kd", "7c", "2s", "9h"]])


@pytest.mark.parametrize(
    ("written", "hundredths"),
    [
        ("$1,283.15", 128315),
        ("0,55 $", 55),
        ("5$", 500),
        ("$ 3.243", 324300),
        ("1.183.764 $", 118376400),
        ("15 788,50 $", 1578850),
        ("50kr", 5000),
        ("RSD2", 200),
        ("1,500", 150000),
        ("$0.5", 50),
        ("Rs. 10", 1000),
    ],
)
def test_amounts_in_any_locale(written, hundredths):
    assert amount(written) == hundredths


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        (
            WINAMAX,
            (
                "Dealt",
                "Ann posts small blind 0.50€ out of position\nAnn posts big blind 1€ out of position\nDealt",
                "23.80",
                "24.30",
            ),
        ),
        (
            WINAMAX,
            (
                "Dealt",
                "Ann posts small blind 1.50€ out of position\nAnn posts big blind 0€ out of position\nDealt",
                "23.80",
                "24.30",
            ),
        ),
        (WPN, ("*** HOLE", "Ann posts dead $1.50\n*** HOLE", "13.80", "14.30")),
        (
            IGNITION,
            ("*** HOLE", "Dealer  [ME] : Posts dead chip $1.50\n*** HOLE", "13.80", "14.30", "14.50", "15"),
        ),
        (
            IPOKER,
            ('sum="€1"/>', 'sum="€1"/><action no="2" player="Ann" type="2" sum="€1.50"/>', "23.80", "24.30"),
        ),
        (
            PACIFIC,
            (
                "** Dealing down",
                "Ann posts dead blind [$0.50 + $1]\n** Dealing down",
                "[$3]",
                "[$2]",
                "13.80",
                "14.30",
            ),
        ),
        (
            PARTY,
            (
                "** Dealing down",
                "Ann posts big blind + dead [$1.50].\n** Dealing down",
                "[$3 ",
                "[$2 ",
                "23.80",
                "24.30",
            ),
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_both_blinds_from_a_newcomer_are_part_dead(text, pairs):
    hand = one(changed(text, *pairs))
    posts = [(each.amount, each.kind) for each in hand.events if isinstance(each, Post) and each.seat == 2]
    assert (posts, hand.nets) == ([(50, PostKind.DEAD_BLIND), (100, PostKind.LIVE_BLIND)], [-50, -700, 680])


@pytest.mark.parametrize(
    ("text", "pairs"),
    [
        (PACIFIC, ("$13.80", "$7")),
        (PACIFIC, ("$13.80", "$14.60")),
        (PACIFIC, ("Table Wren", "Tournament #5 $1 - Table #1")),
        (IPOKER, ("<mode>", "<uncalled_bet_enabled>true</uncalled_bet_enabled><mode>")),
        (PARTY, ("$23.80", "$13.80")),
        (OLD_WPN, ("Rake 0.70", "Rake 0.45")),
        (NEW_PARTY, ("lost $7", "lost $6")),
        (IGNITION, ("$14.50", "$15.50")),
    ],
    ids=range(8),
)
def test_a_rake_that_cannot_be_believed_is_not_made_up(text, pairs):
    assert "does not add up" in reason(changed(text, *pairs))


def test_winamax_pays_an_uncalled_bet_as_a_side_pot_even_to_the_loser():
    text = changed(
        WINAMAX[: WINAMAX.index("Ann bets 10€")] + WINAMAX[WINAMAX.index("*** SUMMARY") :],
        "*** SUMMARY",
        "Ann bets 10€\nZoë raises 1063.25€ to 1073.25€ and is all-in\nAnn calls 83€ and is all-in\n"
        "*** RIVER *** [Kd 7c 2s 9h][Ad]\n*** SHOW DOWN ***\nZoë shows [Ks Qs] (One pair : Kings)\n"
        "Ann shows [Ah Th] (One pair : Aces)\nZoë collected 980.25€ from side pot 1\n"
        "Ann collected 199.80€ from main pot\n*** SUMMARY",
    )
    assert (nets(text), one(text).disputed) == ([-0.5, -100, 99.8], False)


def test_the_winning_network_runs_it_twice():
    text = changed(
        WPN[: WPN.index("Zoë folds")] + WPN[WPN.index("*** SUMMARY") :],
        "Ann bets $10.00\n",
        "Ann bets $93.00 and is all-in\nZoë calls $93.00\n*** RIVER 1 *** [Kd 7c 2s 9h] [Ad]\n"
        "*** RIVER 2 *** [Kd 7c 2s 9h] [3d]\nZoë shows [Ks Qs] (a pair)\nAnn shows [Ah Th] (a pair)\n"
        "Ann collected $99.90 from main pot 1\nZoë collected $99.90 from main pot 2\n",
    )
    assert (nets(text), len(one(text).boards), one(text).disputed) == ([-0.5, -0.1, -0.1], 2, False)


OLD_TOURNAMENT = """\
***** Hand History for Game 77000002 *****
NL Texas Hold'em $22 USD Buy-in Trny:5 Level:2  Blinds-Antes(100/200 -25) - Saturday, March 09, 07:05:09 EST 2013
Table Wren (5) Table #1 (Real Money)
Seat 1 is the button
Total number of players : 3/6
Seat 1: Ann ( 30,000 )
Seat 2: Bo ( 30,000 )
Seat 5: Cy ( 30,000 )
Trny:5 Level:3
Blinds-Antes(1.000/2.000 -100)
Ann posts ante [100]
Bo posts ante [100]
Cy posts ante [100]
** Dealing down cards **
Ann raises [5,000]
Bo folds
Cy folds
Ann wins 8,300 chips
"""


def test_an_old_partypoker_tournament_gets_the_blinds_that_it_does_not_print():
    assert (nets(OLD_TOURNAMENT), one(OLD_TOURNAMENT).unit) == ([-1100, -2100, 3200], "tournament")
    assert nets(changed(OLD_TOURNAMENT, "8,300", "7,300")) == [-2100, -100, 2200]


def test_a_short_all_in_before_the_cards_is_an_ante_and_then_a_blind():
    hand = one("""\
Bovada Hand #77000003: HOLDEM Tournament #5 TBL#4, Normal- Level 6 (100/200) - 2024-03-09 07:05:09
Seat 112: Small Blind [ME] (2,000 in chips)
Seat 9: Big Blind (150 in chips)
Seat 41: UTG (10 in chips)
Small Blind [ME] : Ante chip 20
UTG : All-in 10
Small Blind [ME] : Small blind 100
Big Blind : All-in 150
*** HOLE CARDS ***
Small Blind [ME] : Folds(auth)
Big Blind : Return uncalled portion of bet 30
Big Blind : Hand Result-Side Pot 220
UTG : Hand Result 30
UTG : Prize Cash [$5]
*** SUMMARY ***
Total Pot(250)
Board [Kd 7c 2s 9h 3d]
""")
    assert (hand.results, hand.button, hand.big_blind) == (
        {"Small Blind": -120, "Big Blind": 100, "UTG": 20},
        None,
        200,
    )


@pytest.mark.parametrize(
    ("written", "cards"), [("Eh, Knh", "Ah Jh"), ("Hh, Vh", "Kh Qh"), ("Тh, Дh", "Ah Qh")]
)
def test_888_translates_its_ranks(written, cards):
    text = changed(PACIFIC, "Ah, Th", written, "ë", "e")
    [from_windows] = from_bytes(text.encode("cp1251"))
    assert list(one(text).cards[2]) == list(from_windows.cards[2]) == cards.split()


def test_888_with_strange_suits_gives_the_chips_and_no_cards():
    hand = one(changed(PACIFIC, "Ah, Th", "APik, 8t"))
    assert (hand.cards, hand.boards, hand.nets) == ({}, [["??"] * 4], [-50, -700, 680])


def test_an_ipoker_session_gives_its_header_to_each_of_its_games():
    game = IPOKER[IPOKER.index("<game ") : IPOKER.index("</session>")]
    pounds = changed(
        IPOKER, "EUR", "GBP", "Wren", "Wren &amp; Co", "</session>", game.replace("77000001", "2")
    )
    hands = list(read_text(IPOKER + pounds))
    assert [(hand.id, hand.unit, hand.table) for hand in hands] == [
        ("77000001", "EUR", "Wren"),
        ("77000001", "GBP", "Wren & Co"),
        ("2", "GBP", "Wren & Co"),
    ]


def test_every_site_is_read_by_the_api(client):
    file = SimpleUploadedFile(
        "all.zip", zipped({f"{number}.txt": text for number, text in enumerate(SITES.values())})
    )
    answer = client.post("/api/v1/poker/histories/read", {"file": file}).json()
    assert [hand["format"] for hand in answer["hands"]] == [site.partition(",")[0] for site in SITES]
    assert {hand["players"][2]["net"] for hand in answer["hands"]} == {"6.80"}


def test_an_ignition_showdown_shows_each_hand_once():
    text = IGNITION[: IGNITION.index("Dealer  [ME] : Bets $10")] + (
        "Dealer  [ME] : Checks\n*** RIVER *** [Kd 7c 2s 9h] [Ac]\nBig Blind : Checks\nDealer  [ME] : Checks\n"
        "Big Blind : Showdown [7s 7c Ac Kd 9h] (One pair)\nDealer  [ME] : Showdown [Ah Ac Kd Th 9h] (One pair)\n"
        "Dealer  [ME] : Hand result $13.80\n*** SUMMARY ***\nTotal Pot($14.50)\nBoard [Kd 7c 2s 9h Ac]\n"
        "Seat+1: Dealer $13.80 [Does not show] with One pair [Ah Th-Ah Ac Kd Th 9h]\n"
        "Seat+5: Big Blind lost with One pair [7s 6s-7s 7c Ac Kd 9h]\n"
    )
    shows = [(event.seat, *event.cards) for event in one(text).events if isinstance(event, Show)]
    assert shows == [(1, "7s", "6s"), (2, "Ah", "Th")]


def test_real_money_in_an_unknown_currency_is_not_play_money():
    assert one(PACIFIC.replace("$", "")).unit == "chips"
