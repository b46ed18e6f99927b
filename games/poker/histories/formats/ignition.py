"""Ignition, Bovada and Bodog. Players have no names, only their positions."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby

from games.poker.engine.betting.limits import Limit
from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.formats.base import Format
from games.poker.histories.formats.splitting import lines_of
from games.poker.histories.history import IGNITION, HandHistory, Unreadable
from games.poker.histories.transcripts import text
from games.poker.histories.transcripts.playing import first_that_adds_up
from games.poker.histories.transcripts.text import amount
from games.poker.histories.transcripts.transcript import Step, Street, Transcript, Verb, Win

MOST_RAKE = 0.1
_START = re.compile(r"(?:Ignition|Bovada|Bodog(?: UK|\.eu|\.com)?) Hand #")
_HEADER = re.compile(
    r".*? Hand #(?P<id>\d+):? (?P<about>.*?)(\d{4})-(\d\d)-(\d\d) (\d\d:\d\d:\d\d)(?: (UTC))?.*"
)
_GAME = re.compile(
    r"(?:HOLDEM|OMAHA)(?!ZonePoker)\w+|(?:HOLDEM|OMAHA)(?:ZonePoker)?( HiLo)?|(?:No|Pot|Fixed) Limit"
)
_POSITION = r"(Dealer|Small Blind|Big Blind|UTG(?:\+\d)?)( {0,2}\[ME\])?"
_SEAT = re.compile(rf"Seat \d{{1,5}}: {_POSITION} \((\S+) in chips\)")
_LINE = re.compile(rf"{_POSITION} *: *(.*)")
_SHOWN = re.compile(rf"Seat\+\d+: {_POSITION} .*\[([^]-]+)-[^]]*\]")
_STREET = re.compile(r"(?:\*\*\* (FLOP|TURN|RIVER) \*\*\*|Card (?:dealt to|to the) table) *(\[.*\])")
_ASIDE = re.compile(r" ?\((?:timeout|raise-timeout|disconnect|auth|blind disconnected)\)")
_WORDS = re.compile(r"([a-z/()& -]*[a-z)])(?: +(\$?[\d,.]+)(?: to (\$?[\d,.]+))?)?(?: *\[(.*)\].*)?")
_VERBS = {
    **dict.fromkeys(("fold", "folds", "folds & shows"), Verb.FOLD),
    **dict.fromkeys(("call", "calls"), Verb.CALL),
    **dict.fromkeys(("bets", "bets chip info", "all-in"), Verb.WAGER),
    **dict.fromkeys(("raises", "all-in(raise)"), Verb.RAISE_TO),
    **dict.fromkeys(("small blind", "ante/small blind"), Verb.SMALL_BLIND),
    **dict.fromkeys(("big blind", "big blind/bring in"), Verb.BIG_BLIND),
    **dict.fromkeys(("leave(auto)", "table leave user"), Verb.LEAVE),
    "checks": Verb.CHECK,
    "ante chip": Verb.ANTE,
    "posts chip": Verb.LIVE_BLIND,
    "posts dead chip": Verb.BOTH_BLINDS,
    "return uncalled portion of bet": Verb.RETURNED,
    "showdown": Verb.SHOW,  # Its cards are the best five.
    "mucks": Verb.MUCK,
}
_POTS = {"hand result": 0, "hand result-side pot": 1}


def read(hand: str) -> HandHistory:
    return first_that_adds_up(map(_transcript, _readings(lines_of(hand))))


def _readings(lines: Sequence[str]) -> Iterator[Sequence[str]]:
    """Damaged files repeat lines. But two side pots can be equal, and so can checks on unmarked streets."""
    once = [line for line, _ in groupby(lines)]
    if len(once) < len(lines):
        is_marked = any(map(_STREET.match, lines))
        yield [
            line
            for at, line in enumerate(lines)
            if not at
            or line != lines[at - 1]
            or "side pot" in line.lower()
            or (not is_marked and "Checks" in line)
        ]
    yield once


def _transcript(lines: Sequence[str]) -> Transcript:
    told = _header(lines[0])
    if "*** SUMMARY ***" not in lines:
        raise Unreadable("It is cut off before its summary.")
    end, is_dealt = lines.index("*** SUMMARY ***"), False
    for line in lines[1:end]:
        if found := _LINE.fullmatch(line):
            _note(told, found[1], found[3], is_dealt=is_dealt)
        elif seat := _SEAT.fullmatch(line):
            # A tournament's seat numbers may be those of its entrants, but they are listed round the table.
            told.seat(seat[1], len(told.seats) + 1, amount(seat[3]))
            told.you = seat[1] if seat[2] else told.you
            told.unit = told.unit if told.unit == money.TOURNAMENT else text.unit_of(seat[3])
        elif street := _STREET.match(line):
            cards = read_cards(re.sub(r"[][]", " ", street[2]))
            dealt = max((each.size for each in told.steps if isinstance(each, Street)), default=0)
            told.steps.append(Street(max(len(cards), dealt + 1), cards))
        is_dealt = is_dealt or "HOLE CARDS" in line or "dealt to a spot" in line
    if "Dealer" in told.seats:
        told.button = told.seats["Dealer"].chair

    for line in lines[end + 1 :]:
        if total := re.match(r"Total Pot ?\(([^)]+)\)", line):
            told.total = amount(total[1])
        elif board := re.fullmatch(r"Board \[(.*)\]", line):
            told.board = read_cards(board[1])
        elif shown := _SHOWN.match(line):
            _show(told, Step(shown[1], Verb.SHOW, cards=read_cards(shown[3])))
    return told


def _show(told: Transcript, show: Step) -> None:
    """The summary has the hole cards of a showdown, whose own line has only the best five."""
    bare = show._replace(cards=())
    if bare in told.steps:
        told.steps[told.steps.index(bare)] = show
    else:
        told.steps.append(show)


def _header(line: str) -> Transcript:
    if not (header := _HEADER.fullmatch(line)):
        raise Unreadable("It is cut off in its first line.")
    about = header["about"]
    game = " ".join(word[0] for word in _GAME.finditer(about)).replace("ZonePoker", "") or about
    variant, limit = text.game_of(game, usual=Limit.POT if "OMAHA" in game else Limit.NO)
    level = re.search(r"Level \d+ \(([\d,]+)/([\d,]+)\)", about)
    table = re.search(r"(?:Tournament #\d+ )?TBL#\d+|Zone Poker", about)
    return Transcript(
        format=IGNITION,
        id=header["id"],
        variant=variant,
        limit=limit,
        unit=money.TOURNAMENT if "Tournament" in about else money.PLAY,
        when=text.moment(*header.groups()[2:]),
        table=table[0] if table else "",
        stakes=(amount(level[1]), amount(level[2])) if level else None,
        most_rake=MOST_RAKE,
    )


def _note(told: Transcript, name: str, said: str, *, is_dealt: bool) -> None:
    if not (words := _WORDS.fullmatch(_ASIDE.sub("", said.lower()))):
        return
    what, chips = words[1], words[3] or words[2] or "0"
    if what in _POTS:
        told.wins.append(Win(name, amount(chips), _POTS[what]))
    elif what == "card dealt to a spot":
        told.add(name, Verb.DEALT, cards=read_cards(words[4] or ""))
    elif what == "all-in" and not is_dealt:
        told.add(name, Verb.SHORT_POST, amount(chips))
    elif what in _VERBS:
        told.add(name, _VERBS[what], amount(chips), all_in=what.startswith("all-in"))


TEXT = Format(name=IGNITION, signature=_START, split=partial(text.split_hands, _START), read=read)
