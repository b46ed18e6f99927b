"""Made-up hands in each format. Their results are worked out by hand in the tests."""

import csv
import io
import zipfile

from games.poker.histories import Skipped, read_text
from games.poker.histories.files import Upload
from games.poker.histories.history import HandHistory
from games.poker.histories.reading import read_uploads

HEADER = "PokerStars Hand #1001:  Hold'em No Limit ($0.50/$1.00 USD) - 2024/03/09 7:05:09 ET"
STARS = f"""{HEADER}
Table 'Wren II' 6-max Seat #1 is the button
Seat 1: Ann ($100 in chips)
Seat 2: Bo ($50 in chips)
Seat 5: Zoë ($1,080.25 in chips)
Bo: posts small blind $0.50
Zoë: posts big blind $1
*** HOLE CARDS ***
Dealt to Ann [Ah Kh]
Ann: raises $2 to $3
Bo: folds
Zoë: calls $2
*** FLOP *** [Kd 7c 2s]
Zoë: checks
Ann: bets $4
Zoë: calls $4
*** TURN *** [Kd 7c 2s] [9h]
Zoë: checks
Ann: checks
*** RIVER *** [Kd 7c 2s 9h] [3d]
Zoë: bets $10
Ann: calls $10
*** SHOW DOWN ***
Zoë: shows [Ks Qs] (a pair of Kings)
Ann: shows [Ah Kh] (a pair of Kings - Ace kicker)
Ann collected $33 from pot
*** SUMMARY ***
Total pot $34.50 | Rake $1.50
Board [Kd 7c 2s 9h 3d]
Seat 1: Ann (button) showed [Ah Kh] and won ($33) with a pair of Kings
Seat 2: Bo (small blind) folded before Flop
Seat 5: Zoë (big blind) showed [Ks Qs] and lost with a pair of Kings
"""
STARS_NETS = {"Bo": -0.5, "Zoë": -17, "Ann": 16}

PHH = """variant = 'NT'
antes = [0, 0, 0]
blinds_or_straddles = [1, 2, 0]
min_bet = 2
starting_stacks = [200, 50, 200]
actions = ['d dh p1 ????', 'd dh p2 QsQd', 'd dh p3 AhKh', 'p3 cbr 6', 'p1 f', 'p2 cbr 50', 'p3 cc',
  'p2 sm QsQd', 'p3 sm AhKh', 'd db Kd7c2s', 'd db 9h', 'd db 3d']
players = ['Bo', 'Zoë', 'Ann']
hand = 7
"""
PHH_NETS = {"Bo": -1, "Zoë": -50, "Ann": 51}

ANN, BO, ZOE = '"Ann @ a1"', '"Bo @ b-2"', '"Zoë @ z_3"'
NOW = [
    f"-- starting hand #4 (id: abc4)  No Limit Texas Hold'em (dealer: {ANN}) --",
    f"Player stacks: #1 {ANN} (100) | #2 {BO} (50) | #10 {ZOE} (80)",
    "Your hand is 10♥, K♥",
    f"{BO} posts a small blind of 1",
    f"{ZOE} posts a big blind of 2",
    f"{ANN} raises to 6",
    f"{BO} folds",
    f"{ZOE} calls 6",
    "Flop:  [K♦, 7♣, 2♠]",
    f"{ZOE} checks",
    f"{ANN} bets 8",
    f"{ZOE} folds",
    f"Uncalled bet of 8 returned to {ANN}",
    f"{ANN} collected 13 from pot",
    "-- ending hand #4 --",
]
NOW_NETS = {"Bo": -1, "Zoë": -6, "Ann": 7}


def stars(action, summary, *, header=HEADER, seats=(("Ann", 100), ("Bo", 50), ("Cy", 80))):
    """Ann has the button. Lines are parted by ` / `."""
    listed = [
        f"Seat {n}: {name} (${stack} in chips){''.join(more)}"
        for n, (name, stack, *more) in enumerate(seats, 1)
    ]
    lines = [
        header,
        "Table 'Wren' 6-max Seat #1 is the button",
        *listed,
        *action.split(" / "),
        "*** SUMMARY ***",
    ]
    return "\n".join([*lines, *summary.split(" / "), "Seat 1: Ann (button)", ""])


def many(count, first=0):
    return "\n\n".join(STARS.replace("#1001", f"#{number}") for number in range(first, first + count))


def log(entries, *, newest_first=True, **dialect):
    rows = [[entry, "2024-03-09T20:15:01.120Z", 171001530112000 + n] for n, entry in enumerate(entries)]
    sheet = io.StringIO()
    csv.writer(sheet, **dialect).writerows(
        [["entry", "at", "order"], *(rows[::-1] if newest_first else rows)]
    )
    return sheet.getvalue()


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def from_bytes(data, **limit):
    return list(read_uploads([Upload("file", io.BytesIO(data))], **limit))


def one(text):
    [hand] = read_text(text)
    assert isinstance(hand, HandHistory), hand
    return hand


def nets(hand):
    hand = one(hand) if isinstance(hand, str) else hand
    return {name: net and float(net) for name, net in hand.results.items()}


def reason(text):
    [skipped] = read_text(text)
    assert isinstance(skipped, Skipped), skipped
    return skipped.reason


def changed(text, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in text, old
        text = text.replace(old, new)
    return text
