"""One hand of a PokerNow log."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime

from games.kit.words import quote
from games.poker.engine.betting.limits import Limit
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.events import UNKNOWN, PaymentKind
from games.poker.engine.variants import HOLDEM, OMAHA
from games.poker.histories import money
from games.poker.histories.builder import HandBuilder
from games.poker.histories.cards import read_cards
from games.poker.histories.closing import Award, Payout, close, seat_named
from games.poker.histories.dates import When
from games.poker.histories.formats.pokernow.log_owner import YOUR_HAND, not_holders
from games.poker.histories.formats.pokernow.players import name_of, names_of, note_mucks, seating
from games.poker.histories.history import POKERNOW, HandHistory, Unreadable
from games.poker.histories.money import AMOUNT, hundredths

POSTS = {
    "small blind": PostKind.SMALL_BLIND,
    "big blind": PostKind.BIG_BLIND,
    "missing small blind": PostKind.DEAD_BLIND,
    "missed small blind": PostKind.DEAD_BLIND,
    "missed big blind": PostKind.LIVE_BLIND,
    "missing big blind": PostKind.LIVE_BLIND,
    "straddle": PostKind.STRADDLE,
    "ante": PostKind.ANTE,
    "big blind ante": PostKind.BIG_BLIND_ANTE,
}
GAMES = {
    "": (HOLDEM, Limit.NO),  # The oldest logs name none.
    "Texas Hold'em": (HOLDEM, Limit.NO),
    "No Limit Texas Hold'em": (HOLDEM, Limit.NO),
    "Pot Limit Texas Hold'em": (HOLDEM, Limit.POT),
    "Pot Limit Omaha Hi": (OMAHA, Limit.POT),
    "No Limit Omaha Hi": (OMAHA, Limit.NO),
}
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


def read(text: str) -> HandHistory:
    """One hand, from the text that `log_splitter.split` made of it."""
    tournament, nearby_blind, time, entries, *evidence = json.loads(text)
    if "#NAME?" in entries or "#ERROR!" in entries:
        raise Unreadable(
            "A spreadsheet took its “-- starting hand” entry for a formula. Use the original log."
        )
    if not (start := _START.match(entries[0][:600])):
        raise Unreadable("It is cut off: its start is missing.")
    number, hand_id, game, dealer = start.groups()
    game = game.strip("()").replace("’", "'")
    if game not in GAMES:
        raise Unreadable(f"It is another game: {quote(game)}.")
    if not any(entry.startswith("-- ending hand") for entry in entries):
        raise Unreadable("It is cut off: its end is missing.")
    listed = next((entry for entry in entries if entry.startswith("Player stacks: ")), "")
    chairs, stacks = {}, {}
    for chair, player, stack in _STACK.findall(listed[:4000]):
        chairs[player] = int(chair)
        stacks[player] = hundredths(stack)
    if not stacks:
        raise Unreadable("It has no “Player stacks” entry that can be read.")

    said = [_said(entry, stacks) for entry in entries]
    first_blind = next((player for player, words in said if player and _BLIND.match(words)), None)
    players = seating(chairs, dealer, first_blind)
    names = names_of(players)
    small, big = _stakes([words for player, words in said if player], hundredths(nearby_blind))

    builder = HandBuilder(names, [stacks[player] for player in players], big, *GAMES[game])
    reader = _EntryReader(builder, players)
    for player, words in said:
        if player:
            reader.player(reader.seat(player, words), words)
        else:
            reader.dealer(words)
    note_mucks(reader.builder, reader.payout)
    hand = close(
        reader.builder,
        reader.payout,
        small_blind=small,
        unit=money.TOURNAMENT if tournament else money.UNSTATED,
        format=POKERNOW,
        id=hand_id or number,
        button=len(names) - 1 if dealer in chairs else None,
        when=_when(time),
        your_cards=reader.your_cards,
    )
    return replace(hand, not_holders=not_holders(players, *evidence)) if evidence else hand


class _EntryReader:
    """Enters a hand's entries in the builder, and collects its payout."""

    def __init__(self, builder: HandBuilder, players: Sequence[str]) -> None:
        self.builder, self.payout = builder, Payout()
        self.seats = {name: seat for seat, name in enumerate(builder.names)}
        # An id changes when its player signs in, so a name that is not shared will do alone.
        self.seats |= {player: seat for seat, player in enumerate(players)}
        self.your_cards: list[str] = []

    def seat(self, player: str, words: str) -> int | None:
        """The player's seat, or None for an onlooker who moves no chips."""
        known = player if player in self.seats else name_of(player)
        if known in self.seats or words.startswith(("posts", "calls", "bets", "raises", "collected")):
            return seat_named(self.seats, known)
        return None

    def player(self, seat: int | None, words: str) -> None:
        builder, all_in = self.builder, "all in" in words
        if seat is None:
            return
        if words == "folds":
            builder.fold(seat)
        elif words == "checks":
            builder.check(seat)
        elif found := _WAGER.match(words):
            to = hundredths(found[2])
            if "bomb pot" in words:
                builder.post(seat, to, PostKind.BOMB_POT, all_in=all_in)
            elif found[1] == "calls":
                builder.call(seat, to - builder.chips.bets[seat], all_in=all_in)
            else:
                builder.raise_to(seat, to, all_in=all_in)
        elif (found := _POST.match(words)) and found[1] in POSTS:
            kind, amount = POSTS[found[1]], hundredths(found[2])
            live = kind in (PostKind.STRADDLE, PostKind.LIVE_BLIND)
            builder.post(
                seat, max(amount - builder.chips.bets[seat], 0) if live else amount, kind, all_in=all_in
            )
        elif words.startswith("shows a "):
            builder.show(seat, read_cards(words.removeprefix("shows a ").removesuffix(".") + ","))
        elif found := _BOUNTY.match(words):
            builder.side_payment(
                seat, -hundredths(found[2]) if found[1] else hundredths(found[3]), PaymentKind.BOUNTY
            )
        elif found := _COLLECTED.match(words):
            self.payout.awards.append(Award(seat, hundredths(found[1]), RUNS[found[2]]))
        elif re.search(r"\d", words):
            raise Unreadable(f"The entry {quote(words)} may move money, and is of a kind that is not known.")

    def dealer(self, entry: str) -> None:
        if found := _BOARD.match(entry):
            self.builder.board(
                RUNS[found[1] and found[1].lower()], read_cards(re.sub(r"[][]", " ", found[2]))
            )
        elif found := _UNCALLED.match(entry):
            known = found[2] if found[2] in self.seats else name_of(found[2])
            self.builder.give_back(seat_named(self.seats, known), hundredths(found[1]))
        elif entry.startswith(YOUR_HAND):
            cards = entry.removeprefix(YOUR_HAND)
            self.your_cards = list(read_cards(cards))
            size = self.builder.variant.hole_cards
            if len(self.your_cards) != size or len({*self.your_cards} - {UNKNOWN}) != size:
                raise Unreadable(f"It is another game: your hand is {quote(cards)}.")


def _stakes(said: Sequence[str], nearby: int) -> tuple[int, int]:
    """The small and big blinds, inferred from what was posted, or else from a `nearby` hand's big blind.

    The log states none. A blind may be short, and a bomb pot has no blinds.
    """
    posted: list[int] = []
    in_full: dict[str, int] = {}
    for words in said:
        if found := _BLIND.match(words):
            posted.append(hundredths(found[2]))
            if "all in" not in words:
                in_full.setdefault(found[1], hundredths(found[2]))
    small = in_full.get("small", 0)
    wager = next((found for words in said if (found := _WAGER.match(words))), None)
    first_wager = hundredths(wager[2]) if wager else 0
    is_limp = bool(posted and wager and wager[1] == "calls" and "all in" not in wager.string)
    most_posted = max(posted, default=0)

    if in_full.get("big"):
        big = in_full["big"]
    elif is_limp and first_wager:
        big = first_wager
    elif nearby >= most_posted:
        big = nearby or first_wager
    else:
        big = max(most_posted, 2 * small)
    half_in_whole_chips = big // 200 * 100
    return small or half_in_whole_chips or big // 2, big


def _said(entry: str, seated: Iterable[str]) -> tuple[str | None, str]:
    """An entry's player, if any, and its words. A name can hold anything: the longest fit wins."""
    found = _PLAYER.match(entry)
    if found and " @ " in found[2]:
        player = max((each for each in seated if entry.startswith(f'"{each}" ')), key=len, default=found[1])
        return player, entry[len(player) + 3 :]
    return (found[1], found[2]) if found else (None, entry)


def _when(text: str) -> When:
    try:
        played = datetime.fromisoformat(text.strip())
    except ValueError:
        return When()
    zone = played.tzname() or ""
    return When(played=played.replace(tzinfo=None, microsecond=0), time_zone_abbreviation=zone)
