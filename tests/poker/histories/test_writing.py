import random

import pytest
from pokerkit import HandHistory

from games.poker.histories import read_text
from games.poker.histories.formats.phh.writer import Unfit, write_phh, write_phhs
from tests.poker.histories.played import as_pokerstars, random_play
from tests.poker.histories.samples import ANN, BO, NOW, PHH, STARS, ZOE, changed, log, nets, one, stars
from tests.poker.histories.test_stars import ALL_IN, BLINDS, FOUR, RUNOUT, SHOWS

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")
STEAL = "Di: folds / Ann: raises $5 to $6 / Bo: folds / Cy: folds"
BOMB = [f"{who} calls 4 (bomb pot bet)" for who in (BO, ZOE, ANN)]


def replayed(text):
    *_, state = HandHistory.loads(text)
    assert not state.status
    return [float(payoff) for payoff in state.payoffs]


@pytest.mark.slow
def test_pokerkit_replays_random_hands_to_the_same_stacks():
    chance, written = random.Random(3), 0
    for number in range(200):
        play = random_play(chance, ante=chance.choice([0, 2]))
        if min(play.betting.starting_stacks) < 12:
            continue  # PokerKit lets a short big blind lower the call.
        hand = one(as_pokerstars(play, number).replace("$", "").replace(" USD", ""))
        try:
            theirs = replayed(write_phh(hand))
        except ValueError:
            assert (
                len([p for p in play.betting.stacks if not p]) >= 3
            )  # It can refuse a raise after short all-ins.
            continue
        written += 1
        odd = sum(len(paid) > 1 for paid in play.ending().awards)
        assert theirs == pytest.approx(list(nets(hand).values()), abs=odd)
    assert written > 130


@pytest.mark.parametrize(
    "text",
    [
        PHH,
        log(NOW),
        log(
            [
                *NOW[:3],
                *BOMB,
                NOW[8],
                f"{BO} bets 8",
                f"{ZOE} folds",
                f"{ANN} folds",
                f"{BO} collected 12 from pot",
                NOW[-1],
            ]
        ),
        stars(
            f"{BLINDS} / Di: posts small & big blinds $1.50 / {STEAL} / Ann collected $4 from pot",
            "Total pot $4",
            seats=FOUR,
        ),
        stars(
            f"{BLINDS} / Di: straddle $2 / Ann: folds / Bo: folds / Cy: folds / Di collected $2.50 from pot",
            "Total pot $2.50",
            seats=FOUR,
        ),
        stars(
            f"{ALL_IN} / {RUNOUT} / Ann: shows [Ah Ad] / Bo: mucks hand / Ann collected $101 from pot",
            "Total pot $101",
        ),
    ],
    ids=["phh", "pokernow", "bomb pot", "dead blind", "straddle", "all-in muck"],
)
def test_each_form_survives_pokerkit_and_our_own_reader(text):
    hand = one(text)
    again = one(write_phh(hand))
    assert replayed(write_phh(hand)) == list(nets(hand).values())
    assert (again.results, again.unit, again.played, again.you) == (
        hand.results,
        hand.unit,
        hand.played,
        hand.you,
    )


def test_a_raked_hand_is_written_only_when_asked():
    hand = one(changed(STARS, "Zoë", 'Z"\\ 🂡'))
    with pytest.raises(Unfit, match="rake"):
        write_phh(hand)
    text = write_phh(hand, raked=True)
    assert replayed(text) == [-0.5, -17, 17.5]
    assert one(text).results == hand.results


def test_hands_that_it_cannot_hold_are_named():
    cashed = stars(
        f"{ALL_IN} / {RUNOUT} / {SHOWS} / Ann cashed out the hand for $80", "Total pot $101 | Rake $2"
    )
    text = "".join(write_phhs([one(cashed), one(PHH)]))
    assert '# Hand "1001" is left out: it has a cash-out or a bounty.' in text
    assert [hand.id for hand in read_text(text)] == ["7"]
    assert len(list(HandHistory.loads_all(text))) == 1


def test_random_hands_are_known_again_from_their_export():
    chance, past_a_short_blind = random.Random(5), 0
    for number in range(600):
        hand = one(as_pokerstars(random_play(chance, ante=chance.choice([0, 2])), number))
        try:
            text = write_phh(hand)
        except Unfit:
            continue
        again = one(text)
        assert (again.digest, again.results) == (hand.digest, hand.results), text
        past_a_short_blind += "_calls_whole_blind" in text
    assert past_a_short_blind


def test_an_id_keeps_its_leading_zeros():
    assert one(write_phh(one(changed(PHH, "hand = 7", "hand = '007'")))).id == "007"


def test_a_rake_too_large_to_guess_comes_back_from_our_own_export():
    stated = one(PHH)
    winner = max(range(len(stated.names)), key=stated.nets.__getitem__)
    stacks = [
        (stack + net) / 10**stated.decimals for stack, net in zip(stated.stacks, stated.nets, strict=True)
    ]
    rake = stated.pot // 2 / 10**stated.decimals
    stacks[winner] -= rake
    raked = one(f"{PHH}\nfinishing_stacks = {stacks}\n_rake = {rake}\n")
    assert sum(nets(one(write_phh(raked, raked=True))).values()) == -rake
