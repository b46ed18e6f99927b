"""The Winning Poker Network, from 2019. `wpn_until_2019` has its earlier layout."""

import re
from functools import partial

from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.formats.base import Format
from games.poker.histories.formats.splitting import lines_of
from games.poker.histories.history import WPN, HandHistory, Unreadable
from games.poker.histories.transcripts import text
from games.poker.histories.transcripts.playing import play
from games.poker.histories.transcripts.text import amount
from games.poker.histories.transcripts.transcript import Street, Transcript, Verb, Win

_START = re.compile(r"(?:Game )?Hand #(?=\d+ - [^\n]{0,300}\([\w -]{0,30}Limit\) - )")
_HEADER = re.compile(
    r"(?:Game )?Hand #(?P<id>\d+) - (?P<tournament>.*Tournament #\d+ - )?(?P<game>[^()]+\([^()]+\)) - "
    r"(?:Level \d+ \()?(?P<small>[^/ ]+)/(?P<big>[^/ )]+).*?"
    r"(\d{4})/(\d\d?)/(\d\d?) (\d\d?:\d\d:\d\d)(?: (\w+))?"
)
_TABLE = re.compile(r"(?:Table '(.*)'|(.*?))(?: \d+-max)?(?: \(.*\))? Seat #(\d{1,2}) is the button")
_SEAT = re.compile(r"Seat (\d{1,2}): (.+) \(([^()]*\d)\)(?: is sitting out)?")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER)(?: ([12]))? \*\*\* *(\[.*\])")
_WORDS = re.compile(
    r"(?P<verb>folds|checks|calls|bets|caps|raises \S+ to|straddles?"
    r"|posts(?: the \w+ blind| ante| dead| straddle)?)"
    r"(?: (?P<amount>\S*\d))?(?P<all_in> and is all-in)?"
    r"|shows \[(?P<cards>[^]]*)\].*"
    r"|collected (?P<won>\S+) from (?:main pot|side pot-(?P<side>\d))(?: (?P<run>[12]))?"
)
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "calls": Verb.CALL,
    "bets": Verb.WAGER,
    "caps": Verb.WAGER,
    "posts": Verb.LIVE_BLIND,
    "posts ante": Verb.ANTE,
    "posts dead": Verb.BOTH_BLINDS,
    "posts the small blind": Verb.SMALL_BLIND,
    "posts the big blind": Verb.BIG_BLIND,
    **dict.fromkeys(("straddle", "straddles", "posts straddle"), Verb.STRADDLE),
}


def read(hand: str) -> HandHistory:
    first, *lines = lines_of(hand)
    told = _header(first)
    if "*** SUMMARY ***" not in lines[:-1]:
        raise Unreadable("It is cut off before its summary.")
    end = lines.index("*** SUMMARY ***")
    if table := _TABLE.fullmatch(lines[0]):
        told.table, told.button = table[1] or table[2], int(table[3])
    for line in lines[:end]:
        if seat := _SEAT.fullmatch(line):
            told.seat(seat[2], int(seat[1]), amount(seat[3]))

    speakers = text.Speakers(told.seats, _WORDS)
    for line in lines[1:end]:
        if street := _STREET.fullmatch(line):
            cards = read_cards(re.sub(r"[][]", " ", street[3]))
            told.steps.append(Street(text.STREETS[street[1].lower()], cards, run=int(street[2] or 1) - 1))
        elif dealt := re.fullmatch(r"Dealt to (.+) \[([^]]*)\]", line):
            told.you = dealt[1]
            told.add(dealt[1], Verb.DEALT, cards=read_cards(dealt[2]))
        elif back := re.fullmatch(r"Uncalled bet \((\S+)\) returned to (.+)", line):
            told.add(back[2], Verb.RETURNED, amount(back[1]))
        elif not line.startswith(("Seat ", "Main pot ", "Side pot(")) and (found := speakers.find(line)):
            _note(told, *found)
    _summarise(told, lines[end + 1 :])
    return play(told)


def _header(line: str) -> Transcript:
    if not (header := _HEADER.match(line)):
        raise Unreadable("It is cut off in its first line.")
    variant, limit = text.game_of(header["game"])
    return Transcript(
        format=WPN,
        id=header["id"],
        variant=variant,
        limit=limit,
        unit=money.TOURNAMENT if header["tournament"] else text.unit_of(header["big"]),
        when=text.moment(*header.groups()[5:]),
        stakes=(amount(header["small"]), amount(header["big"])),
    )


def _note(told: Transcript, name: str, words: re.Match[str]) -> None:
    if words["won"]:
        told.wins.append(Win(name, amount(words["won"]), int(words["side"] or 0), int(words["run"] or 1) - 1))
    elif verb := words["verb"]:
        all_in = bool(words["all_in"]) or verb == "caps"
        told.add(name, _VERBS.get(verb, Verb.RAISE_TO), amount(words["amount"] or "0"), all_in=all_in)
    else:
        told.add(name, Verb.SHOW, cards=read_cards(words["cards"].replace("-", " ")))


def _summarise(told: Transcript, lines: list[str]) -> None:
    """A pot that had no showdown is paid only here."""
    if not lines[0].startswith("Total pot "):
        raise Unreadable("It is cut off in its summary.")
    told.fees = {name.lower(): amount(fee) for name, fee in re.findall(r"\| (Rake|JP Fee) (\S+)", lines[0])}
    names = {str(seat.chair): name for name, seat in told.seats.items()}
    for line in [] if told.wins else lines:
        if (won := re.fullmatch(r"Seat (\d+): .* and won (\S*\d)(?: with .*)?", line)) and won[1] in names:
            told.wins.append(Win(names[won[1]], amount(won[2])))


TEXT = Format(name=WPN, signature=_START, split=partial(text.split_hands, _START), read=read)
