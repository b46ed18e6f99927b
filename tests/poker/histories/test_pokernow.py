import pytest

from games.poker.histories import read_text
from tests.poker.histories.samples import ANN, BO, NOW, NOW_NETS, ZOE, changed, log, nets, one, reason

START, STACKS, END = NOW[0], NOW[1], NOW[-1]


def edited(*pairs):
    return log(changed("\n".join(NOW), *pairs).split("\n"))


def test_a_hand_does_not_say_who_you_are():
    hand = one(log(NOW))
    assert (nets(hand), hand.id, hand.unit, hand.you, hand.your_cards) == (
        NOW_NETS,
        "abc4",
        "chips",
        None,
        ["Th", "Kh"],
    )
    assert hand.played_by(2).cards == {2: ["Th", "Kh"]}


@pytest.mark.parametrize(
    "start",
    [
        f"-- starting hand #4  (No Limit Texas Hold'em) (dealer: {ANN}) --",
        f"-- starting hand #4 (id: x)  (No Limit Texas Hold'em) (dealer: {ANN}) --",
        f"-- starting hand #4 (dealer: {ANN}) --",
        "-- starting hand #4 (id: x)  No Limit Texas Hold'em (dead button) --",
    ],
)
def test_start_lines(start):
    assert list(nets(edited(START, start)).items()) == list(NOW_NETS.items())


@pytest.mark.parametrize("name", ['"Q"', "a @ b", 'x" folds', "#1 (2) | y", 'a @ b" c'])
def test_any_name_is_only_a_name(name):
    assert nets(edited("Zoë", name)) == {"Bo": -1, name: -6, "Ann": 7}


def test_ids_change_and_names_are_shared():
    assert nets(edited(f"{ANN} collected", '"Ann @ new" collected')) == NOW_NETS
    assert nets(edited("Zoë", "Bo")) == {"Bo @ b-2": -1, "Bo @ z_3": -6, "Ann": 7}


def test_a_missing_small_blind_is_dead_and_a_missed_big_one_live():
    posts = f"{ANN} posts a missing small blind of 1\n{ANN} posts a missed big blind of 2\n{ANN} raises"
    hand = one(edited(f"{ANN} raises", posts, "collected 13", "collected 14"))
    assert (nets(hand), hand.pot) == (NOW_NETS, 14)


def test_a_bomb_pot_with_cents():
    bets = [
        f"{BO} posts a bet of 0.40 (bomb pot bet)",
        *(f"{who} calls 0.40 (bomb pot bet)" for who in (ZOE, ANN)),
    ]
    play = [
        "Flop:  [K♦, 7♣, 2♠]",
        f"{BO} bets 1.05",
        f"{ZOE} folds",
        f"{ANN} folds",
        f"{BO} collected 1.20 from pot",
    ]
    assert nets(log([START, STACKS, *bets, *play, END])) == {"Bo": 0.8, "Zoë": -0.4, "Ann": -0.4}


def test_what_comes_after_the_end_belongs_to_the_hand():
    bounty = [f"{who} paid 5 for the 7-2 bounty to {ANN}" for who in (BO, ZOE)] + [
        f"{ANN} collected 10 from the 7-2 bounty"
    ]
    after = [
        f"{ANN} shows a 7♦.",
        f"{ANN} shows a 2♣.",
        *bounty,
        "Undealt cards: K♦, 7♣, 2♠ [3♣, 4♣]",
        "Game Config Changes\n* Ante: 1 » 2",
    ]
    first, second = sorted(read_text(log([*NOW, *after, *NOW])), key=lambda hand: not hand.cards)
    assert (nets(first), first.cards, first.boards) == (
        {"Bo": -6, "Zoë": -11, "Ann": 17},
        {2: ["7d", "2c"]},
        [["Kd", "7c", "2s"]],
    )
    assert nets(second) == NOW_NETS


def test_a_second_run():
    all_in = [
        f"{ZOE} bets 74 and go all in",
        f"{ANN} calls 74",
        f"{ZOE} shows a 7♦, 8♦.",
        f"{ANN} shows a 10♥, K♥.",
    ]
    boards = [
        "Turn: K♦, 7♣, 2♠ [3♣]",
        "River: K♦, 7♣, 2♠, 3♣ [4♥]",
        "Turn (second run): K♦, 7♣, 2♠ [7♥]",
        "River (second run): K♦, 7♣, 2♠, 7♥ [J♣]",
    ]
    paid = [
        f"{ANN} collected 81 from pot with Pair, K's (combination: K♥)",
        f"{ZOE} collected 80 from pot with Three of a Kind, 7's on the second run  (combination: 7♥)",
    ]
    hand = one(log([*NOW[:9], *all_in, *boards, *paid, END]))
    assert (nets(hand), hand.disputed, hand.seat_that_showed_your_cards()) == (
        {"Bo": -1, "Zoë": 0, "Ann": 1},
        False,
        2,
    )


def test_a_tournament_is_known_from_its_first_entries():
    assert (
        one(log([f"The player {ANN} is in the tournament with a stack of 100.", *NOW])).unit == "tournament"
    )


@pytest.mark.parametrize(
    "saved", [{"delimiter": ";"}, {"delimiter": "\t"}, {"quoting": 1}, {"newest_first": False}]
)
def test_as_a_spreadsheet_saves_it(saved):
    assert [hand.digest for hand in read_text(log(NOW * 2, **saved))] == [one(log(NOW)).digest] * 2


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("No Limit Texas Hold'em", "Pot Limit Omaha 5 Hi", "another game: “Pot Limit Omaha 5 Hi”"),
        (END, "The admin stopped the game.", "its end is missing"),
        (START, "The admin started the game.", "its start is missing"),
        (START, "#NAME?", "took its “-- starting hand” entry for a formula"),
        ("collected 13", "collected 12", "does not add up"),
        ("K♦, 7♣, 2♠", "K?, 7?, 2?", "saved in another encoding"),
        ("♦", "â™¦", "saved in another encoding"),
    ],
)
def test_faults_are_named(old, new, why):
    assert why in reason(edited(old, new))


def test_a_bomb_pot_has_the_stakes_of_the_hands_around_it():
    bomb = [START, STACKS, *(f"{who} calls 6 (bomb pot bet)" for who in (BO, ZOE, ANN)), NOW[8]]
    bomb += [f"{BO} folds", f"{ZOE} folds", f"{ANN} collected 18 from pot", END]
    assert [(hand.small_blind, hand.big_blind) for hand in read_text(log(NOW + bomb))] == [(1, 2)] * 2


@pytest.mark.parametrize("answer", [f"{ANN} calls 5", f"{ANN} raises to 20"])
def test_a_short_big_blind_does_not_lower_the_stakes(answer):
    posts = [
        f"{ZOE} posts an ante of 77",
        f"{BO} posts a small blind of 2",
        f"{ZOE} posts a big blind of 3 and go all in",
    ]
    antes = [f"{ANN} posts an ante of 77", f"{BO} posts an ante of 77"]
    board = [
        NOW[8],
        "Turn: K♦, 7♣, 2♠ [3♣]",
        "River: K♦, 7♣, 2♠, 3♣ [4♥]",
        f"{ANN} collected 239 from pot",
        END,
    ]
    short = [START, STACKS.replace("(50)", "(90)"), *antes, *posts, answer, f"{BO} folds", *board]
    before = changed("\n".join(NOW), "blind of 2", "blind of 5").split("\n")
    hand, _ = read_text(log(before + short))
    assert (hand.small_blind, hand.big_blind, nets(hand)["Ann"]) == (2, 5, 159)
