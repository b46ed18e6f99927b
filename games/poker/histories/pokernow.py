"""One hand of a PokerNow log."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime

from games.kit.words import quote
from games.poker.engine.actions import ANTE, BIG_BLIND, BIG_BLIND_ANTE, SMALL_BLIND
from games.poker.engine.scene import BOMB_POT, DEAD_BLIND, LIVE_BLIND, STRADDLE
from games.poker.histories import money
from games.poker.histories.cards import read_cards
from games.poker.histories.closing import Award, Payout, close, from_the_button, seat_named
from games.poker.histories.hand import POKERNOW, Hand, Unreadable
from games.poker.histories.ledger import Ledger
from games.poker.histories.money import AMOUNT, hundredths

POSTS = {
    "small blind": SMALL_BLIND,
    "big blind": BIG_BLIND,
    "missing small blind": DEAD_BLIND,
    "missed small blind": DEAD_BLIND,
    "missed big blind": LIVE_BLIND,
    "missing big blind": LIVE_BLIND,
    "straddle": STRADDLE,
    "ante": ANTE,
    "big blind ante": BIG_BLIND_ANTE,
}
GAME_NAMES = ("No Limit Texas Hold'em", "No Limit Texas Hold’em", "Texas Hold'em", "")
RUNS = {None: 0, "second": 1, "third": 2}
_START = re.compile(
    r"-- starting hand #(\d+)\s{0,3}(?:\(id: (\w+)\))?\s{0,3}(.*?)\s{0,3}"
    r"(?:\(dealer: \"(.*)\"\)|\(dead button\))? --",
    re.S,
)
_STACK = re.compile(rf"#(\d{{1,2}}) \"(.{{0,200}}? @ [^\s\"]{{1,40}})\" \(({AMOUNT})\)(?: \| (?=#)|$)", re.S)
_PLAYER = re.compile(r"\"(.{0,200}? @ [^\s\"]{1,40})\" (.*)", re.S)
_POST = re.compile(rf"posts an? ([a-z ]+) of ({AMOUNT})")
_BLIND = re.compile(rf"posts a (small|big) blind of ({AMOUNT})")
_WAGER = re.compile(rf"(calls|bets|raises to|posts a bet of) ({AMOUNT})")
_COLLECTED = re.compile(
    rf"(?:collected|wins|gained) ({AMOUNT})(?: from pot|(?= with)|$)(?:.* on the (second|third) )?"
)
_BOUNTY = re.compile(rf"(?:(paid) ({AMOUNT}) for|collected ({AMOUNT}) from) the .{{0,20}}bounty")
_BOARD = re.compile(r"(?:flop|turn|river)(?: \((second|third) \w+\))?: (.*)", re.I)
_UNCALLED = re.compile(rf"Uncalled bet of ({AMOUNT}) returned to \"(.*)\"", re.S)


def read(text: str) -> Hand:
    tournament, nearby_blind, at, entries = json.loads(text)
    if "#NAME?" in entries or "#ERROR!" in entries:
        raise Unreadable(
            "A spreadsheet took its “-- starting hand” entry for a formula. Use the original log."
        )
    if not (start := _START.match(entries[0][:600])):
        raise Unreadable("It is cut off: its start is missing.")
    if start[3].strip("()") not in GAME_NAMES:
        raise Unreadable(f"It is another game: {quote(start[3].strip('()'))}.")
    if not any(entry.startswith("-- ending hand") for entry in entries):
        raise Unreadable("It is cut off: its end is missing.")
    listed = next((entry for entry in entries if entry.startswith("Player stacks: ")), "")
    stacks = {
        player: (int(chair), hundredths(stack)) for chair, player, stack in _STACK.findall(listed[:4000])
    }
    if not stacks:
        raise Unreadable("It has no “Player stacks” entry that can be read.")

    said = [_said(entry, stacks) for entry in entries]
    chairs = {player: chair for player, (chair, _) in stacks.items()}
    first = next((player for player, words in said if player and _BLIND.match(words)), None)
    players = from_the_button(chairs, chairs.get(start[4], chairs.get(first or "", 1) - 1))
    shared = Counter(_name(player) for player in players)
    names = [_name(player) if shared[_name(player)] == 1 else player for player in players]
    small, big = _stakes([words for player, words in said if player], hundredths(nearby_blind))

    play = _Play(Ledger(names, [stacks[player][1] for player in players], big), players)
    for player, words in said:
        play.player(play.seat(player, words), words) if player else play.dealer(words)
    play.note_mucks()
    return close(
        play.ledger,
        play.payout,
        small_blind=small,
        unit=money.TOURNAMENT if tournament else money.UNSTATED,
        format=POKERNOW,
        id=start[2] or start[1],
        button=len(names) - 1 if start[4] in chairs else None,
        played=_played(at),
        your_cards=play.your_cards,
    )


class _Play:
    def __init__(self, ledger: Ledger, players: Sequence[str]) -> None:
        self.ledger, self.payout = ledger, Payout()
        self.seats = {name: seat for seat, name in enumerate(ledger.names)}
        # An id changes when its player signs in, so a name that is not shared will do alone.
        self.seats |= {player: seat for seat, player in enumerate(players)}
        self.your_cards: list[str] = []

    def seat(self, player: str, words: str) -> int | None:
        known = player if player in self.seats else _name(player)
        if known in self.seats or words.startswith(("posts", "calls", "bets", "raises", "collected")):
            return seat_named(self.seats, known)
        return None

    def player(self, seat: int | None, words: str) -> None:
        ledger, all_in = self.ledger, "all in" in words
        if seat is None:
            return
        if words == "folds":
            ledger.fold(seat)
        elif words == "checks":
            ledger.check(seat)
        elif found := _WAGER.match(words):
            to = hundredths(found[2])
            if "bomb pot" in words:
                ledger.post(seat, to, BOMB_POT, all_in)
            elif found[1] == "calls":
                ledger.call(seat, to - ledger.bets[seat], all_in)
            else:
                ledger.raise_to(seat, to, all_in)
        elif (found := _POST.match(words)) and found[1] in POSTS:
            kind, amount = POSTS[found[1]], hundredths(found[2])
            live = kind in (STRADDLE, LIVE_BLIND)
            ledger.post(seat, max(amount - ledger.bets[seat], 0) if live else amount, kind, all_in)
        elif words.startswith("shows a "):
            ledger.cards(seat, read_cards(words[8:].removesuffix(".") + ","), "show")
        elif found := _BOUNTY.match(words):
            ledger.aside(seat, -hundredths(found[2]) if found[1] else hundredths(found[3]), "bounty")
        elif found := _COLLECTED.match(words):
            self.payout.awards.append(Award(seat, hundredths(found[1]), RUNS[found[2]]))
        elif re.search(r"\d", words):
            raise Unreadable(f"The entry {quote(words)} may move money, and is of a kind that is not known.")

    def note_mucks(self) -> None:
        """The log has no entry for a muck."""
        shown = {seat for seat, cards in self.ledger.dealt.holes.items() if len(cards) == 2}
        for seat in sorted({*self.ledger.still_in} - shown - {award.seat for award in self.payout.awards}):
            self.ledger.muck(seat)

    def dealer(self, entry: str) -> None:
        if found := _BOARD.match(entry):
            self.ledger.board(RUNS[found[1] and found[1].lower()], read_cards(re.sub(r"[][]", " ", found[2])))
        elif found := _UNCALLED.match(entry):
            known = found[2] if found[2] in self.seats else _name(found[2])
            self.ledger.give_back(seat_named(self.seats, known), hundredths(found[1]))
        elif entry.startswith("Your hand is "):
            self.your_cards = list(read_cards(entry[13:]))
            if len(self.your_cards) != 2 or len({*self.your_cards} - {"??"}) != 2:
                raise Unreadable(f"It is another game: your hand is {quote(entry[13:])}.")


def _stakes(said: Sequence[str], nearby: int) -> tuple[int, int]:
    """The log states none. A blind may be short, and a bomb pot has no blinds."""
    posts = [(found, "all in" in words) for words in said if (found := _BLIND.match(words))]
    whole = {found[1]: hundredths(found[2]) for found, short in reversed(posts) if not short}
    wager = next((found for words in said if (found := _WAGER.match(words))), None)
    first = hundredths(wager[2]) if wager else 0
    limp = first if posts and wager and wager[1] == "calls" and "all in" not in wager.string else 0
    least, small = max((hundredths(found[2]) for found, _ in posts), default=0), whole.get("small", 0)
    big = whole.get("big") or limp or (nearby if nearby >= least else max(least, 2 * small)) or first
    return small or big // 200 * 100 or big // 2, big


def _said(entry: str, seated: Iterable[str]) -> tuple[str | None, str]:
    """The seated player with the longest name that fits, since a name can hold anything."""
    found = _PLAYER.match(entry)
    if found and " @ " in found[2]:
        player = max((each for each in seated if entry.startswith(f'"{each}" ')), key=len, default=found[1])
        return player, entry[len(player) + 3 :]
    return (found[1], found[2]) if found else (None, entry)


def _name(player: str) -> str:
    return player.rpartition(" @ ")[0]


def _played(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text.strip()).replace(tzinfo=None, microsecond=0)
    except ValueError:
        return None
