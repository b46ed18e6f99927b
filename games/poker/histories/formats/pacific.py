"""888poker, which was Pacific Poker. Every amount is chips added, and there is no line for the rake."""

import re
from functools import partial

from games.poker.engine.hand.events import UNKNOWN, CardNames
from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.dates import When
from games.poker.histories.formats.base import Format
from games.poker.histories.formats.splitting import lines_of
from games.poker.histories.history import PACIFIC, HandHistory, Unreadable
from games.poker.histories.transcripts import text
from games.poker.histories.transcripts.playing import play
from games.poker.histories.transcripts.text import amount
from games.poker.histories.transcripts.transcript import USUAL_MOST_RAKE, Street, Transcript, Verb, Win

MOST_RAKE_WITH_A_JACKPOT = 0.12
_START = re.compile(r"\*\*\*\*\* \S[^\n*]{0,40} Hand History for Game ")
_HEADER = re.compile(
    r"\*+ .* Hand History for Game (?P<id>\d+) \*+\n(?P<small>[^/]+)/(?P<big>.+?) Blinds (?P<game>.+?)"
    r"(?P<jackpot> Jackpot table)?(?: - \*\*\*(?: (\d\d?) (\d\d?) (\d{4})(?: (\d\d?:\d\d:\d\d))?)?.*)?"
)
_TABLE = re.compile(
    r"(Tournament #\d+).* - (Table #\d+).*|Table (.*?)(?: \d+ Max)?(?: \((?:Real|Play|Practice).*)?"
)
_SEAT = re.compile(r"Seat (\d{1,2}): (.*?) ?\( *([^()]*?) *\)")
_STREET = re.compile(r"\*\* Dealing (flop|turn|river) \*\* ?:? ?\[(.*)\]", re.I)
_WORDS = re.compile(
    r"(?P<verb>folds|checks)"
    r"|(?P<does>calls|bets|raises|collected|posts (?:ante|\w+ blind|straddle)|shows|mucks)"
    r" ?\[ *(?P<inside>[^]]*?) *\]"
)
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "calls": Verb.CALL,
    "bets": Verb.WAGER,
    "raises": Verb.WAGER,
    "posts ante": Verb.ANTE,
    "posts small blind": Verb.SMALL_BLIND,
    "posts big blind": Verb.BIG_BLIND,
    "posts straddle": Verb.STRADDLE,
}
_RANKS = {
    written: rank
    for language in (
        "Kn D K E",
        "B V H A",
        "В Д К Т",
        "Â Ä Ê Ò",
    )  # The last is Russian, read as Windows-1252.
    for written, rank in zip(language.split(), "JQKA", strict=True)
}
_CARDS = re.compile(r"(?m)(?:^\*\* Dealing \w+ \*\*|^Dealt to .*| shows| mucks) ?:? ?\[([^]\n]*)\]$")
_CARD = re.compile(rf"(10|[2-9TJQ]|{'|'.join(_RANKS)})([cdhs])")


def read(hand: str) -> HandHistory:
    lines = lines_of(hand)
    told = _header("\n".join(lines[:2]))
    if "** Summary **" not in lines:
        raise Unreadable("It is cut off before its summary.")
    for line in lines[2:16]:
        if seat := _SEAT.fullmatch(line):
            told.seat(seat[2], int(seat[1]), amount(seat[3]))
        elif button := re.fullmatch(r"Seat (\d{1,2}) is the button", line):
            told.button = int(button[1])
    if table := _TABLE.fullmatch(lines[2]):
        told.table = " ".join(filter(None, table.groups()))
        told.unit = money.TOURNAMENT if table[1] else _cash_unit(told.unit, lines[2])

    # In another language a `c` may be hearts, so one strange suit leaves every card unknown.
    written = [card.strip() for each in _CARDS.findall("\n".join(lines)) for card in each.split(",")]
    cards = partial(_cards, are_known=all(map(_CARD.fullmatch, written)))
    speakers = text.Speakers(told.seats, _WORDS)
    for line in lines[3 + len(told.seats) :]:
        if street := _STREET.fullmatch(line):
            told.steps.append(Street(text.STREETS[street[1].lower()], cards(street[2])))
        elif dealt := re.fullmatch(r"Dealt to (.+) \[([^]]*)\]", line):
            told.you = dealt[1]
            told.add(dealt[1], Verb.DEALT, cards=cards(dealt[2]))
        elif found := speakers.find(line):
            name, words = found
            if words["does"] in ("shows", "mucks"):
                told.add(name, Verb.SHOW, cards=cards(words["inside"]))
            else:
                _note(told, name, words["verb"] or words["does"], words["inside"] or "0")
    return play(told)


def _header(lines: str) -> Transcript:
    if not (header := _HEADER.fullmatch(lines)):
        raise Unreadable("It is cut off in its first lines.")
    variant, limit = text.game_of(header["game"])
    day, month, year, time = header.groups()[5:]
    return Transcript(
        format=PACIFIC,
        id=header["id"],
        variant=variant,
        limit=limit,
        unit=text.unit_of(header["big"]),
        when=text.moment(year, month, day, time) if year else When(),
        stakes=(amount(header["small"]), amount(header["big"])),
        most_rake=MOST_RAKE_WITH_A_JACKPOT if header["jackpot"] else USUAL_MOST_RAKE,
    )


def _cash_unit(named: str, table: str) -> str:
    if "(Real" not in table:
        return money.PLAY
    return money.UNSTATED if named == money.PLAY else named


def _note(told: Transcript, name: str, verb: str, chips: str) -> None:
    if verb == "collected":
        told.wins.append(Win(name, amount(chips)))
    elif verb == "posts dead blind":
        dead, _, live = chips.partition("+")
        told.add(name, Verb.DEAD_BLIND, amount(dead.strip()))
        told.add(name, Verb.LIVE_BLIND, amount(live.strip() or "0"))
    elif verb in _VERBS:
        told.add(name, _VERBS[verb], amount(chips))
    else:
        raise Unreadable(f"The line “{verb}” is of a kind that is not known.")


def _cards(written: str, *, are_known: bool) -> CardNames:
    found = [_CARD.fullmatch(card.strip()) for card in written.split(",")]
    if not are_known:
        return (UNKNOWN,) * len(found)
    return read_cards(" ".join(_RANKS.get(card[1], card[1]) + card[2] for card in found if card))


TEXT = Format(name=PACIFIC, signature=_START, split=partial(text.split_hands, _START), read=read)
