"""Omaha in each format. In the one deal here, the rules of Hold'em would pay the other player."""

import pytest
from phevaluator import evaluate_omaha_cards

from games.poker.engine.hand.events import Show
from games.poker.engine.variants import HOLDEM, OMAHA
from games.poker.histories import Hand
from games.poker.histories.explaining import explained
from games.poker.histories.formats.phh.writer import Unfit, write_phh
from tests.poker.histories import exports
from tests.poker.histories.samples import ANN, BO, HEADER, STARS, ZOE, changed, log, nets, one, reason, stars
from tests.poker.histories.test_writing import replayed

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

# Ann's one heart is no flush, so Zoë's three nines win.
BOARD, ANNS, ZOES = "Kh 9h 4h 2h Jc", "Ah Ad 7c 6s", "9c 9d 3s 5c"
NETS = {"Bo": -1, "Zoë": 7, "Ann": -6}
PLO_HEADER = "PokerStars Hand #2002001:  Omaha Pot Limit ($1/$2 USD) - 2024/03/09 7:05:09 ET"
PLO = stars(
    f"Bo: posts small blind $1 / Zoë: posts big blind $2 / *** HOLE CARDS *** / Dealt to Ann [{ANNS}]"
    " / Ann: raises $4 to $6 / Bo: folds / Zoë: calls $4 / *** FLOP *** [Kh 9h 4h] / Zoë: checks / Ann: checks"
    " / *** TURN *** [Kh 9h 4h] [2h] / *** RIVER *** [Kh 9h 4h 2h] [Jc] / Zoë: checks / Ann: checks"
    f" / Zoë: shows [{ZOES}] / Ann: shows [{ANNS}] / Zoë collected $13 from pot",
    "Total pot $13 | Rake $0",
    header=PLO_HEADER,
    seats=(("Ann", 100), ("Bo", 50), ("Zoë", 80)),
)
PO = """variant = 'PO'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [50, 6, 100]
actions = ['d dh p1 ????????', 'd dh p2 9c9d3s5c', 'd dh p3 AhAd7c6s', 'p3 cbr 6', 'p1 f', 'p2 cc',
  'p2 sm -', 'p3 sm -', 'd db Kh9h4h', 'd db 2h', 'd db Jc']
players = ['Bo', 'Zoë', 'Ann']
"""
NOW = log(
    [
        f"-- starting hand #4 (id: abcdefghijk4)  Pot Limit Omaha Hi (dealer: {ANN}) --",
        f"Player stacks: #1 {ANN} (100) | #2 {BO} (50) | #10 {ZOE} (80)",
        "Your hand is A♥, A♦, 7♣, 6♠",
        f"{BO} posts a small blind of 1",
        f"{ZOE} posts a big blind of 2",
        f"{ANN} raises to 6",
        f"{BO} folds",
        f"{ZOE} calls 6",
        "Flop:  [K♥, 9♥, 4♥]",
        "Turn: K♥, 9♥, 4♥ [2♥]",
        "River: K♥, 9♥, 4♥, 2♥ [J♣]",
        f"{ZOE} checks",
        f"{ANN} checks",
        f"{ZOE} shows a 9♣, 9♦, 3♠, 5♣.",
        f"{ANN} shows a A♥, A♦, 7♣, 6♠.",
        f"{ZOE} collected 13 from pot",
        "-- ending hand #4 --",
    ]
)
JSON = exports.export(
    exports.hand(
        f"{exports.BLINDS}, 1 raise 6, 2 fold, 10 call 6",
        exports.board(1, "Kh 9h 4h"),
        exports.board(2, "2h"),
        exports.board(3, "Jc"),
        "10 check, 1 check",
        exports.show(10, *ZOES.split()),
        exports.show(1, *ANNS.split()),
        "10 win 13",
        gameType="omaha",
        players=[{**exports.ANN, "hand": ANNS.split()}, exports.BO, exports.ZOE],
    )
)


def test_the_sample_is_won_by_zoe():
    anns, zoes = (evaluate_omaha_cards(*BOARD.split(), *hole.split()) for hole in (ANNS, ZOES))
    assert zoes < anns  # Lower is better.


@pytest.mark.parametrize("text", [PLO, PO, NOW, JSON], ids=["pokerstars", "phh", "log", "json"])
def test_each_format_is_read_judged_stored_and_exported(text):
    hand = one(text)
    assert (hand.variant, hand.limit, nets(hand), hand.disputed) == (OMAHA, "pot", NETS, False)
    assert hand.cards == {1: ZOES.split(), 2: ANNS.split()}
    assert "One card of a suit is no flush" in explained(hand)[-1].reason
    assert Hand.from_json(hand.to_json()) == hand
    assert replayed(write_phh(hand)) == list(NETS.values())
    assert one(write_phh(hand)).digest == hand.digest


def test_a_game_of_pokernows_is_the_same_in_its_log_and_its_json():
    assert one(NOW).digest == one(JSON).digest
    assert one(NOW).seat_that_showed_your_cards() == 2


def test_a_pot_paid_by_the_rules_of_holdem_is_disputed():
    assert one(changed(PLO, "Zoë collected", "Ann collected")).disputed


def test_a_hand_that_is_partly_known_is_not_judged():
    hand = one(changed(PLO, f"shows [{ZOES}]", "shows [9c 9d]", "Zoë collected", "Ann collected"))
    assert (hand.disputed, 1 in hand.cards) == (False, False)
    assert nets(changed(PO, "9c9d3s5c", "9c9d????")) == {"Bo": -1, "Zoë": None, "Ann": None}


def test_cards_shown_a_few_at_a_time_add_up():
    hand = one(changed(PLO, f"Zoë: shows [{ZOES}]", "Zoë: shows [9c]\nZoë: shows [9d]\nZoë: shows [3s 5c]"))
    shows = [" ".join(event.cards) for event in hand.events if isinstance(event, Show) and event.seat == 1]
    assert shows == ["9c ?? ?? ??", "9c 9d ?? ??", ZOES]


@pytest.mark.parametrize(
    ("header", "limit"),
    [
        ("PokerStars Hand #1: Mixed NLH/PLO (Omaha Pot Limit, $1/$2 USD) - 2024/03/09 7:05:09 ET", "pot"),
        ("PokerStars Hand #1: Mixed Omaha (Omaha Pot Limit, $1/$2) - 2024/03/09 7:05:09 ET", "pot"),
        ("PokerStars Hand #1: Omaha Pot Limit ($1/$2 - $80 Cap - USD) - 2024/03/09 7:05:09 ET", "pot"),
        ("PokerStars Hand #1: Omaha No Limit ($1/$2 USD) - 2024/03/09 7:05:09 ET", "no"),
        ("Poker Hand #OM1: PLO ($1/$2) - 2024/03/09 07:05:09", "pot"),
        (
            "Poker Hand #TM1: Tournament #7, Daily $5 Omaha Pot Limit - Level5(1/2) - 2024/03/09 07:05:09",
            "pot",
        ),
        (
            "Poker Hand #TM1: Tournament #7, No Limit Hold'em fans PLO - Level5(1/2) - 2024/03/09 07:05:09",
            "pot",
        ),
    ],
)
def test_headers(header, limit):
    hand = one(changed(PLO, PLO_HEADER, header))
    assert (hand.variant, hand.limit, nets(hand)) == (OMAHA, limit, NETS)


def test_a_tournaments_name_does_not_make_holdem_omaha():
    header = (
        "Poker Hand #TM1: Tournament #7, Pot Limit Omaha fans Hold'em No Limit - Level5(0.50/1) - 2024/03/09"
    )
    assert one(changed(STARS, HEADER, header)).variant == HOLDEM


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (changed(PLO, f"Ann [{ANNS}]", f"Ann [{ANNS} Qs]"), "a player has 5 cards"),
        (changed(PLO, f"[{ZOES}]", f"[{ZOES} Qs Qd]"), "a player has 6 cards"),
        (changed(STARS, "Hold'em No Limit", "Omaha Pot Limit"), "a player has 2 cards"),
        (changed(PLO, "Omaha Pot Limit", "Hold'em No Limit"), "a player has 4 cards"),
        (changed(PO, "'PO'", "'NT'"), "a player has 4 cards"),
        (changed(PO, "'PO'", "['PO']"), "the variant is"),
        (changed(NOW, "Omaha Hi", "Omaha Hi/Lo (8 or Better)"), "Omaha Hi/Lo"),
        (changed(NOW, "is A♥, A♦,", "is"), "your hand is"),
        (changed(JSON, '"omaha"', '"th"'), "a player has 4 cards"),
    ],
    ids=range(9),
)
def test_the_cards_must_agree_with_the_header(text, why):
    assert "another game" in reason(text)
    assert why in reason(text)


@pytest.mark.parametrize(
    ("text", "variant", "limit"),
    [
        (changed(STARS, "No Limit", "Pot Limit"), HOLDEM, "pot"),
        (changed(PLO, "Pot Limit", "No Limit"), OMAHA, "no"),
        (changed(NOW, "Pot Limit", "No Limit"), OMAHA, "no"),
    ],
    ids=range(3),
)
def test_a_limit_that_phh_has_no_code_for_survives_export(text, variant, limit):
    again = one(write_phh(one(text), raked=True))
    assert (again.variant, again.limit) == (variant, limit)


def test_a_raise_above_the_pot_is_imported_but_is_no_phh():
    # After blinds of 1 and 2, the pot is a raise to 7.
    def raised(to):
        bets = f"$4 to ${to}", "calls $4", f"calls ${to - 2}", "$13", f"${2 * to + 1}"
        return one(changed(PLO, "$4 to $6", *bets))

    assert replayed(write_phh(raised(7))) == [-1, 8, -7]
    with pytest.raises(Unfit, match="above the pot"):
        write_phh(raised(8))


def test_holdem_is_stored_with_no_key_for_its_game():
    assert not {"variant", "limit"} & one(STARS).to_json().keys()


@pytest.mark.parametrize("entry", ["p9 AhAd7c6s", "p1 Kh??????", "p1 Qs", "d QsQd", "x", "p3 Qs??????"])
def test_cards_shown_afterwards_must_fit_the_hand(entry):
    assert reason(f"{PO}_afterwards = ['{entry}']\n")
