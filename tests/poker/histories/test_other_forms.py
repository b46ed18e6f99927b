"""Forms of the known layouts that sites really write."""

import bz2
import io
import lzma
import tarfile

import pytest

from games.poker.histories import read_text
from tests.poker.histories.samples import (
    ANN,
    BO,
    HEADER,
    NOW,
    PHH,
    PHH_NETS,
    STARS,
    STARS_NETS,
    ZOE,
    changed,
    from_bytes,
    log,
    nets,
    one,
    reason,
    stars,
    zipped,
)
from tests.poker.histories.test_stars import ALL_IN, SHOWS


def all_in_log(bo):
    """Ann raises to all that Bo has, and wins."""
    play = [
        f"{ANN} raises to 50",
        f"{BO} {bo}",
        f"{ZOE} folds",
        NOW[8],
        "Turn: K♦, 7♣, 2♠ [9♥]",
        "River: K♦, 7♣, 2♠, 9♥ [3♦]",
    ]
    return log([*NOW[:5], *play, f"{ANN} collected 102 from pot", NOW[-1]])


@pytest.mark.parametrize("words", ["raises to 50 and go all in", "raises to 50"])
def test_an_all_in_call_that_is_logged_as_a_raise(words):
    hand = one(all_in_log(words))
    assert (nets(hand), hand) == ({"Bo": -50, "Zoë": -2, "Ann": 52}, one(all_in_log("calls 50")))


def test_an_equal_raise_with_chips_behind_is_still_refused():
    assert "raises to 50, though the bet is 50" in reason(changed(all_in_log("raises to 50"), "(50)", "(60)"))


@pytest.mark.parametrize(
    "pair",
    [
        ("[Kd 7c 2s] [9h]", "[2s Kd 7c] [9h]"),
        ("[Kd 7c 2s 9h] [3d]", "[2s 7c 9h Kd] [3d]"),
        ("Board [Kd 7c 2s 9h 3d]", "Board [2s 3d 7c 9h Kd]"),
    ],
)
def test_a_board_that_is_repeated_in_another_order(pair):
    assert one(changed(STARS, *pair)) == one(STARS)


def test_a_second_board_that_repeats_the_flop_in_another_order():
    first = "*** FIRST FLOP *** [2c 7d 9s] / *** FIRST TURN *** [2c 7d 9s] [3h] / *** FIRST RIVER *** [2c 7d 9s 3h] [4d]"
    second = "*** SECOND TURN *** [9s 2c 7d] [5h] / *** SECOND RIVER *** [7d 9s 2c 5h] [Jc]"
    hand = one(
        stars(f"{ALL_IN} / {SHOWS} / {first} / {second} / Ann collected $101 from pot", "Total pot $101")
    )
    assert hand.boards[1] == ["2c", "7d", "9s", "5h", "Jc"]


def test_a_board_whose_cards_change_is_still_refused():
    assert "The board changes" in reason(changed(STARS, "[Kd 7c 2s] [9h]", "[9h Kd 7c] [2s]"))


def test_clubgg():
    hand = one(
        changed(STARS, HEADER, "Poker Hand #ring_700112233: NLH No Limit ($0.5/$1) - 2026/02/03 19:20:11")
    )
    assert (nets(hand), hand.format, hand.id, hand.unit) == (STARS_NETS, "ggpoker", "ring_700112233", "USD")


@pytest.mark.parametrize(
    "start", ["Betfair Hand", "PKR Game", "CoinPoker Hand", "Run It Once Poker Hand", "Föö.bet Zoom Hand"]
)
@pytest.mark.parametrize("between", ["\n\n", ""])
def test_the_pokerstars_layout_under_another_name(start, between):
    text = changed(STARS, "PokerStars Hand", start).strip()
    assert list(read_text(between.join([text, STARS.strip(), text]))) == [one(STARS)] * 3


def test_a_header_alone_does_not_make_the_layout():
    assert "must be from" in reason(
        "Elsewhere Hand #49: HOLDEM Tournament #5 TBL#4, Turbo- Level 6 (100/200)\nSeat 1: Dealer"
    )
    assert one(changed(STARS, "Bo: folds\n", 'Bo: folds\nBo said, "Betfair Hand #7: what a hand"\n')) == one(
        STARS
    )


@pytest.mark.parametrize("name", ["'a'", "'a hand.1 #\"'", '"a"', r'"say \"a\""', " 'é' ", "''"])
def test_quoted_names_of_tables(name):
    assert [nets(hand) for hand in read_text(f"[{name}]\n{PHH}\n[2]\n{PHH}\n[{name}] # again\n{PHH}")] == [
        PHH_NETS
    ] * 3


def test_a_level_makes_a_tournament_and_an_event_does_not():
    units = [one(PHH + more).unit for more in ("event = 'Friday'", "event = 'Friday'\nlevel = 3")]
    assert units == ["chips", "tournament"]


def tarred(style):
    data, content = io.BytesIO(), PHH.encode()
    with tarfile.open(fileobj=data, mode="w", format=style) as archive:
        member = tarfile.TarInfo("a.phh")
        member.size = len(content)
        archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (tarred(tarfile.PAX_FORMAT), "a tar archive"),
        (tarred(tarfile.GNU_FORMAT), "a tar archive"),
        (zipped({"a.tar": tarred(tarfile.USTAR_FORMAT)}), "a tar archive"),
        (bz2.compress(PHH.encode()), "a bzip2 archive"),
        (lzma.compress(PHH.encode()), "an xz archive"),
        (b"player_nickname,player_id,buy_in,net\nAnn,a1,20,5\n", "PokerNow's ledger"),
    ],
    ids=range(6),
)
def test_a_file_is_named_for_what_it_is(data, why):
    [skipped] = from_bytes(data)
    assert why in skipped.reason


def test_text_is_no_tar_for_a_word_in_that_place():
    assert nets(f"{'#' * 256}mustard\n{PHH}") == PHH_NETS
