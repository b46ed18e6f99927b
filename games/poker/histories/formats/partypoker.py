"""partypoker, in its classic layout and in the one with a summary. What is won holds any uncalled bet."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.closing import from_the_button
from games.poker.histories.dates import When
from games.poker.histories.formats.base import Format
from games.poker.histories.formats.splitting import lines_of
from games.poker.histories.history import PARTYPOKER, HandHistory, Unreadable
from games.poker.histories.transcripts import text
from games.poker.histories.transcripts.playing import first_that_adds_up
from games.poker.histories.transcripts.text import amount
from games.poker.histories.transcripts.transcript import Step, Street, Transcript, Verb, Win

MOST_RAKE = 0.1
"""With a jackpot's fee."""
_START = re.compile(r"\*\*\*\*\* Hand History [Ff]or Game ")
_GAME = re.compile(
    r"\b(?:(?:[NPF]L|Limit) )?(?:(?:Double|Short Deck|6\+|[56][ -]?Cards?) )?"
    r"(?:Texas )?(?:Hold'? ?em|Omaha|7 Card Stud)"
    r"(?: Hi(?:[-/ ]?Lo)?\b| H/L| Short Deck)?(?: Game Table \(\w+\))?",
    re.I,
)
_STAKES = re.compile(r"([^\s/(]*\d)(?: ?[$€£])?/ ?([^\s/)]*\d)")
_LEVEL = re.compile(r"Blinds(?:-Antes)?\(([\d.,' ]+)/([\d.,' ]*\d)")
_DATE = re.compile(r"([A-Za-z]{3})[a-z]* (\d\d?),? (\d\d?:\d\d:\d\d)(?: ([^\s\d]\S{0,8}))? (\d{4})")
_TABLE = re.compile(r"Table (.*?)(?: \((?:Real|Play) Money\).*)?")
_SEAT = re.compile(r"[Ss]eat ?(\d{1,2}): (.+?) \( *([^()]*\d[^()]*?) *\)(?: - .*)?")
_STREET = re.compile(r"\*\* Dealing (Flop|Turn|River) \*\* ?:? ?\[(.*)\]", re.I)
_RUN_TOGETHER = re.compile(r"(?<= is sitting out)(?=[^\s.])|(?<=[a-z]\.)(?=\S[^.\n]{0,30} wins [^\s\d]?\d)")
_WORDS = re.compile(
    r"(?P<quiet>folds|checks|is all-In|has left the table)\.?"
    r"|(?P<verb>calls|bets|raises|is all-In|posts (?:ante|small blind|big blind(?: \+ dead)?|straddle))"
    r"(?: of)? ?[\[(] *(?P<amount>[^])]*?) *[\])]\.?"
    r"|raises .*\d.* to (?P<to>.*?)\.?"
    r"|(?:shows|doesn't show) ?\[(?P<cards>[^]]*)\].*"
    r"|wins (?P<won>[^\s\d]?[\d.,]*\d)(?= ?[^\s\d.,])(?P<source>.*)"
    r"|balance .*?\d[^,]*, (?P<result>(?:lost|bet|didn't bet|sits out).*)"
)
_VERBS = {
    "folds": Verb.FOLD,
    "checks": Verb.CHECK,
    "has left the table": Verb.LEAVE,
    "calls": Verb.CALL,
    "posts ante": Verb.ANTE,
    "posts small blind": Verb.SMALL_BLIND,
    "posts big blind": Verb.BIG_BLIND,
    "posts big blind + dead": Verb.BOTH_BLINDS,
    "posts straddle": Verb.STRADDLE,
}
_CHIPS = r"([^\s\d]?[\d.,]*\d)"


def read(hand: str) -> HandHistory:
    lines = lines_of(_RUN_TOGETHER.sub("\n", re.sub("  +", " ", hand.replace("\0", ""))))
    told = _header(lines)
    for line in lines[2:18]:
        if seat := _SEAT.fullmatch(line):
            told.seat(seat[2], int(seat[1]), amount(seat[3]))
        elif button := re.fullmatch(r"(?:Table .*)?Seat (\d{1,2}) is the button", line):
            told.button = int(button[1])
        elif level := _LEVEL.match(line):
            told.stakes = amount(level[1]), amount(level[2])
    if table := _TABLE.fullmatch(lines[2]):
        told.table = table[1]

    speakers = text.Speakers(told.seats, _WORDS)
    for line in lines[3 + len(told.seats) :]:
        if street := _STREET.fullmatch(line):
            told.steps.append(Street(text.STREETS[street[1].lower()], read_cards(street[2])))
        elif dealt := re.fullmatch(r"Dealt to (.+) \[([^]]*)\]", line):
            told.you = dealt[1]
            told.add(dealt[1], Verb.DEALT, cards=read_cards(dealt[2]))
        elif line.startswith("Main Pot: "):
            rake = re.search(rf"Rake: {_CHIPS}", line)
            told.fees = {"rake": amount(rake[1])} if rake else None
        elif found := speakers.find(line):
            _note(told, *found)
    return first_that_adds_up(_with_blinds(told))


def _header(lines: list[str]) -> Transcript:
    number = re.search(r"Game (\w+) \*", lines[0])
    if not number or len(lines) < 4:
        raise Unreadable("It is cut off in its first lines.")
    about, _, date = lines[1].rpartition(" - ") if " - " in lines[1] else (lines[1], "", "")
    game = _GAME.search(about)
    variant, limit = text.game_of(game[0].replace("Game Table", "") if game else about)
    is_tournament = bool(re.search(r"Trny:|Tourney|Tournament #", about))
    stakes, day = _LEVEL.search(about) or _STAKES.search(about), _DATE.search(date)
    seats = "".join(seat[3] for seat in map(_SEAT.fullmatch, lines[2:7]) if seat)
    return Transcript(
        format=PARTYPOKER,
        id=number[1],
        variant=variant,
        limit=limit,
        unit=money.TOURNAMENT if is_tournament else _unit(f"{about} {seats}", lines[2]),
        when=text.moment(day[5], day[1], day[2], day[3], day[4]) if day else When(),
        stakes=(amount(stakes[1]), amount(stakes[2])) if stakes else None,
        wins_hold_uncalled=(True,),
        most_rake=MOST_RAKE,
        rakes_every_pot=True,
    )


def _unit(amounts: str, table: str) -> str:
    unit = text.unit_of(amounts)
    return money.PLAY if "(Play Money)" in table else money.UNSTATED if unit == money.PLAY else unit


def _note(told: Transcript, name: str, words: re.Match[str]) -> None:
    if verb := words["verb"]:
        told.add(name, _VERBS.get(verb, Verb.WAGER), amount(words["amount"]), all_in=verb == "is all-In")
    elif words["quiet"] == "is all-In":
        if told.steps and isinstance(last := told.steps[-1], Step) and last.name == name:
            told.steps[-1] = last._replace(all_in=True)
    elif words["quiet"]:
        told.add(name, _VERBS[words["quiet"]])
    elif words["to"]:
        told.add(name, Verb.RAISE_TO, amount(words["to"]))
    elif words["cards"]:
        told.add(name, Verb.SHOW, cards=read_cards(words["cards"]))
    elif words["won"]:
        side = re.search(r"side pot (\d)", words["source"])
        pot = int(side[1]) if side else 0 if "main pot" in words["source"] else None
        told.wins.append(Win(name, amount(words["won"]), pot))
    elif words["result"]:
        _note_result(told, name, words["result"])


def _note_result(told: Transcript, name: str, result: str) -> None:
    """From the summary, which is all that the newer layout says of a showdown."""
    if paid := re.match(rf"bet {_CHIPS}[^,]*, collected {_CHIPS}[^,]*, (?:net|lost)", result):
        if not any(win.name == name for win in told.wins):
            told.wins.append(Win(name, amount(paid[2])))
        told.nets[name] = amount(paid[2]) - amount(paid[1])
    elif lost := re.match(f"lost {_CHIPS}", result):
        told.nets[name] = -amount(lost[1])
    if shown := re.search(r"\[ ?((?:\w\w\w?,? ?){2,6})\]", result):
        told.add(name, Verb.SHOW, cards=read_cards(shown[1]))


def _with_blinds(told: Transcript) -> Iterator[Transcript]:
    """Older tournaments print none. They follow the button, though a small blind may be missing."""
    verbs = [step.verb for step in told.steps if isinstance(step, Step)]
    is_printed = Verb.SMALL_BLIND in verbs or Verb.BIG_BLIND in verbs
    if is_printed or told.unit != money.TOURNAMENT or not told.stakes or told.button is None:
        yield told
        return
    names = from_the_button({name: seat.chair for name, seat in told.seats.items()}, told.button)
    antes = {
        step.name: step.amount for step in told.steps if isinstance(step, Step) and step.verb is Verb.ANTE
    }
    blinds = list(zip((Verb.SMALL_BLIND, Verb.BIG_BLIND), told.stakes, strict=True))
    for posters, owed in ((names[::-1] if len(names) == 2 else names, blinds), (names, blinds[1:])):
        posts = [
            Step(name, verb, min(size, (told.seats[name].stack or 0) - antes.get(name, 0)))
            for name, (verb, size) in zip(posters, owed, strict=False)
        ]
        yield replace(told, steps=[*told.steps[: len(antes)], *posts, *told.steps[len(antes) :]])


TEXT = Format(name=PARTYPOKER, signature=_START, split=partial(text.split_hands, _START), read=read)
