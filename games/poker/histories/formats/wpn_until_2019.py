"""The Winning Poker Network's earlier layout. It names no currency or limit, and amounts are chips added."""

import re
from collections import defaultdict
from dataclasses import replace
from functools import partial

from games.poker.engine.betting.limits import Limit
from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.formats.base import Format
from games.poker.histories.formats.splitting import lines_of
from games.poker.histories.history import WPN, HandHistory, Unreadable
from games.poker.histories.transcripts import text
from games.poker.histories.transcripts.playing import first_that_adds_up
from games.poker.histories.transcripts.text import amount
from games.poker.histories.transcripts.transcript import Step, Street, Transcript, Verb, Win

UNPRINTED_FEE = 25
"""In 2014, tables marked JP or Beast took this too."""
_START = re.compile(r"Game started at: (?=\d{4}/)")
_HEADER = re.compile(
    r"Game started at: (\d{4})/(\d\d?)/(\d\d?) (\d\d?:\d\d?:\d\d?)\n"
    r"Game ID: (?P<id>\d+) (?P<small>[\d.,]+)/(?P<big>[\d.,]+) (?P<table>.*)\((?P<game>[^()]+)\).*"
)
_SEAT = re.compile(r"Seat (\d{1,2}): (.+) \(([\d.,]+)\)\.")
_STREET = re.compile(r"\*\*\* (FLOP|TURN|RIVER) \*\*\*: *(\[.*\])")
_WORDS = re.compile(
    r"(?P<verb>has small blind|has big blind|posts ante|ante|posts|straddle|calls|bets|raises|caps|allin)"
    r" \((?P<amount>[\d.,]+)\)(?P<dead> as a dead bet)?"
    r"|(?P<quiet>folds|checks|mucks cards)|received (?:a card\.|card: \[(?P<card>\w+)\])"
)
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "mucks cards": Verb.MUCK,
    "has small blind": Verb.SMALL_BLIND,
    "has big blind": Verb.BIG_BLIND,
    "posts ante": Verb.ANTE,
    "ante": Verb.ANTE,
    "posts": Verb.LIVE_BLIND,
    "straddle": Verb.STRADDLE,
    "calls": Verb.CALL,
}
_POT = re.compile(r"Pot: [\d.,]*\d\. Rake ([\d.,]*\d)(?:\. JP fee ([\d.,]*\d))?\.?")
_RESULT = re.compile(
    r"(?:shows: .*\[(?P<cards>[^]]*)\]|(?:mucks|does not|shows|is )[^.]*)\. ?"
    r"Bets: (?P<bets>[\d.,]*\d)\. Collects: (?P<won>[\d.,]*\d)\..*"
)


def read(hand: str) -> HandHistory:
    lines = lines_of(hand)
    told = _header("\n".join(lines[:2]))
    if "------ Summary ------" not in lines or not any(line.startswith("Game ended at") for line in lines):
        raise Unreadable("It is cut off before the end of its summary.")
    end = lines.index("------ Summary ------")
    for line in lines[2:end]:
        if seat := _SEAT.fullmatch(line):
            told.seat(seat[2], int(seat[1]), amount(seat[3]))
        elif button := re.fullmatch(r"Seat (\d{1,2}) is the button", line):
            told.button = int(button[1])
    _follow(told, lines[2:end])
    _summarise(told, lines[end + 1 :])
    _require_no_fixed_limit(told)

    assert told.fees is not None
    if re.search(r", Table \d", told.table) and not any(told.fees.values()):
        told.unit = money.TOURNAMENT
    if not re.search(r"\bJP\b|Beast", told.table):
        return first_that_adds_up([told])
    return first_that_adds_up([told, replace(told, fees={**told.fees, "jackpot": UNPRINTED_FEE})])


def _header(lines: str) -> Transcript:
    if not (header := _HEADER.fullmatch(lines)):
        raise Unreadable("It is cut off in its first lines.")
    variant, _ = text.game_of(header["game"], usual=Limit.NO)
    return Transcript(
        format=WPN,
        id=header["id"],
        variant=variant,
        limit=variant.limit,
        unit=money.UNSTATED,
        when=text.moment(*header.groups()[:4]),
        table=" ".join(header["table"].split()),
        stakes=(amount(header["small"]), amount(header["big"])),
    )


def _follow(told: Transcript, lines: list[str]) -> None:
    speakers, dealt = text.Speakers(told.seats, _WORDS), defaultdict[str, list[str]](list)
    for line in lines:
        if street := _STREET.fullmatch(line):
            cards = read_cards(re.sub(r"[][]", " ", street[2]))
            told.steps.append(Street(text.STREETS[street[1].lower()], cards))
        elif back := re.fullmatch(r"Uncalled bet \(([\d.,]+)\) returned to (.*)", line):
            told.add(back[2], Verb.RETURNED, amount(back[1]))
        elif line.startswith("Player ") and (found := speakers.find(line.removeprefix("Player "))):
            name, words = found
            if verb := words["verb"]:
                kind = Verb.SHORT_POST if verb == "allin" and not dealt else _VERBS.get(verb, Verb.WAGER)
                kind = Verb.DEAD_BLIND if words["dead"] else kind
                told.add(name, kind, amount(words["amount"]), all_in=verb in ("allin", "caps"))
            elif name not in told.seats:
                continue  # A newcomer may act with no name. That matters only if they put chips in.
            elif words["quiet"]:
                told.add(name, _VERBS[words["quiet"]])
            else:
                dealt[name].append(words["card"] or "??")
                if len(dealt[name]) >= told.variant.hole_cards:
                    told.you = name if words["card"] else told.you
                    told.add(name, Verb.DEALT, cards=read_cards(" ".join(dealt[name])))


def _summarise(told: Transcript, lines: list[str]) -> None:
    if not (pot := _POT.fullmatch(lines[0])):
        raise Unreadable("It is cut off in its summary.")
    told.fees = {"rake": amount(pot[1]), "jp fee": amount(pot[2] or "0")}
    speakers = text.Speakers(told.seats, _RESULT)
    for line in lines[1:]:
        if line.startswith(("Player ", "*Player ")) and (found := speakers.find(line.partition(" ")[2])):
            name, words = found
            told.wins.append(Win(name, amount(words["won"])))
            told.nets[name] = amount(words["won"]) - amount(words["bets"])
            if words["cards"]:
                told.add(name, Verb.SHOW, cards=read_cards(words["cards"]))


def _require_no_fixed_limit(told: Transcript) -> None:
    """Its header gives the two sizes of bet, which are twice the blinds."""
    posts = {step.verb: step.amount for step in reversed(told.steps) if isinstance(step, Step)}
    assert told.stakes
    small, big = told.stakes
    if 2 * posts.get(Verb.BIG_BLIND, 0) == big and posts.get(Verb.SMALL_BLIND, 0) < small:
        raise Unreadable("It is another game: fixed limit.")


TEXT = Format(name="wpn-until-2019", signature=_START, split=partial(text.split_hands, _START), read=read)
