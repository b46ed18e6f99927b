"""Winamax. Its uncalled bets have no line, and are inside what is collected."""

import re
from functools import partial

from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.dates import When
from games.poker.histories.formats.base import Format
from games.poker.histories.formats.splitting import lines_of
from games.poker.histories.history import WINAMAX, HandHistory, Unreadable
from games.poker.histories.transcripts import text
from games.poker.histories.transcripts.playing import play
from games.poker.histories.transcripts.text import amount
from games.poker.histories.transcripts.transcript import Street, Transcript, Verb, Win

_START = re.compile(r"Winamax\sPoker\s-\s")
_HEADER = re.compile(
    r"Winamax Poker - (?P<kind>.*) - HandId: #(?P<id>[\d-]+) - (?P<game>[^(]+)\((?P<stakes>[^)]*/[^)]*)\)"
    r"(?: - (\d{4})/(\d\d?)/(\d\d?) (\d\d?:\d\d:\d\d)(?: (\w+))?)?.*"
)
_TABLE = re.compile(r"Table:? '(.*)'.*?(?:Seat #(\d{1,2}) is the button)?")
_SEAT = re.compile(r"Seat (\d{1,2}): (.+) \(([^(),]*)(?:, [^()]*)?\)")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*:? *(\[.*\])")
_WORDS = re.compile(
    r"(?P<verb>folds|checks|calls|bets|raises \S+ to|posts (?:ante|small blind|big blind|straddle))"
    r"(?: (?P<amount>\S*\d\S*))?(?P<late> out of position)?(?P<all_in> and is all-in)?"
    r"|shows \[(?P<cards>[^]]*)\].*"
    r"|collected (?P<won>\S+) from (?:(?P<main>main )|(?P<side>side ))?pot(?: (?P<number>\d))?"
)
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "calls": Verb.CALL,
    "bets": Verb.WAGER,
    "posts ante": Verb.ANTE,
    "posts small blind": Verb.SMALL_BLIND,
    "posts big blind": Verb.BIG_BLIND,
    "posts straddle": Verb.STRADDLE,
}
_LATE = {Verb.SMALL_BLIND: Verb.BOTH_BLINDS, Verb.BIG_BLIND: Verb.LIVE_BLIND}
_TOTAL = re.compile(r"Total pot \S+ \| (?:No rake|Rake (\S+))")


def read(hand: str) -> HandHistory:
    first, *lines = lines_of(hand)
    told = _header(first)
    if "*** SUMMARY ***" not in lines:
        raise Unreadable("It is cut off before its summary.")
    end = lines.index("*** SUMMARY ***")
    begins = next(at for at, line in enumerate(lines) if line.startswith("***"))
    for line in lines[:begins]:
        if seat := _SEAT.fullmatch(line):
            told.seat(seat[2], int(seat[1]), amount(seat[3]) if seat[3] else None)
        elif table := _TABLE.fullmatch(line):
            told.table, told.button = table[1], int(table[2]) if table[2] else None

    speakers = text.Speakers(told.seats, _WORDS)
    for line in lines[begins:end]:
        if street := _STREET.fullmatch(line):
            cards = read_cards(re.sub(r"[][]", " ", street[2]))
            told.steps.append(Street(text.STREETS[street[1].lower()], cards))
        elif dealt := re.fullmatch(r"Dealt to (.+) \[([^]]*)\]", line):
            told.you = dealt[1]
            told.add(dealt[1], Verb.DEALT, cards=read_cards(dealt[2]))
        elif found := speakers.find(line):
            _note(told, *found)
    if drop := re.search(r"(?m)^Hold-up to Pot ?: total (\S+)", hand):
        told.house_money = amount(drop[1])
    if not (total := _TOTAL.match(lines[end + 1] if lines[end + 1 :] else "")):
        raise Unreadable("It is cut off in its summary.")
    told.fees = {"rake": amount(total[1]) if total[1] else 0}
    return play(told)


def _header(line: str) -> Transcript:
    if not (header := _HEADER.fullmatch(line)):
        raise Unreadable("It is cut off in its first line.")
    variant, limit = text.game_of(header["game"])
    small, big = map(amount, header["stakes"].split("/")[-2:])
    date = header.groups()[4:]
    return Transcript(
        format=WINAMAX,
        id=header["id"],
        variant=variant,
        limit=limit,
        unit=money.TOURNAMENT if header["kind"].startswith("Tournament") else text.unit_of(header["stakes"]),
        when=text.moment(*date) if date[0] else When(),
        stakes=(small, big),
        wins_hold_uncalled=(True,),
    )


def _note(told: Transcript, name: str, words: re.Match[str]) -> None:
    if words["won"]:
        pot = int(words["number"] or 1) if words["side"] else 0 if words["main"] else None
        told.wins.append(Win(name, amount(words["won"]), pot))
    elif words["verb"]:
        verb = _VERBS.get(words["verb"], Verb.RAISE_TO)
        verb = _LATE.get(verb, verb) if words["late"] else verb
        told.add(name, verb, amount(words["amount"] or "0"), all_in=bool(words["all_in"]))
    else:
        told.add(name, Verb.SHOW, cards=read_cards(words["cards"]))


TEXT = Format(name=WINAMAX, signature=_START, split=partial(text.split_hands, _START), read=read)
