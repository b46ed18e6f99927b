"""One hand of PokerNow's JSON export."""

import json
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime, timedelta
from decimal import Decimal
from itertools import product
from typing import NamedTuple

from games.kit.words import quote
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.variants import HOLDEM, OMAHA
from games.poker.histories import money
from games.poker.histories.builder import HandBuilder
from games.poker.histories.cards import wrong_game
from games.poker.histories.closing import close
from games.poker.histories.dates import UTC, When
from games.poker.histories.formats.pokernow.json_events import POSTS, EventReader, EventType
from games.poker.histories.formats.pokernow.json_fields import Fields
from games.poker.histories.formats.pokernow.players import names_of, note_mucks, seating
from games.poker.histories.history import POKERNOW, HandHistory, Unreadable

GAME_TYPES = {"th": HOLDEM, "omaha": OMAHA}
"""The export names no limit, so each game is taken to have its usual one."""
_DECODER = json.JSONDecoder(parse_float=Decimal)


class _Reading(NamedTuple):
    """One way to take what the format leaves in doubt."""

    posts: Mapping[int, PostKind]
    unlisted_antes: bool


def read(text: str) -> HandHistory:
    """The hand under the first reading by which its money adds up."""
    exporter, _, rest = text.partition("\n")
    hand = _parse(rest)
    if (game := hand.text("gameType")) not in GAME_TYPES:
        raise Unreadable(f"It is another game: {quote(game)}.")
    events = [event.inner("payload") for event in hand.each("events")]
    kinds = {event.number("type") for event in events}
    if EventType.WIN not in kinds:
        raise Unreadable("It is cut off: its end is missing.")
    faults = []
    for reading in _readings(hand, kinds):
        try:
            return _read(hand, events, exporter=exporter, reading=reading)
        except Unreadable as fault:
            faults.append(fault)
    raise faults[0]


def _parse(text: str) -> Fields:
    """The object that the text starts with. What follows it belongs to the list of hands."""
    try:
        values, _ = _DECODER.raw_decode(text.replace("\xa0", " "))
    except (ValueError, ArithmeticError, RecursionError) as error:
        cause = error.msg if isinstance(error, json.JSONDecodeError) else "A value is too large"
        raise Unreadable(f"It is cut off, or is not valid JSON. {cause.removesuffix(' at')}.") from None
    hand = Fields(values, cents=values.get("cents") is True)
    if hand.has("cents") and not isinstance(values["cents"], bool):
        raise hand.wrong("cents", "true or false")
    return hand


def _readings(hand: Fields, kinds: set[int]) -> Iterator[_Reading]:
    posts = sorted(kinds & POSTS.keys())
    antes_in_doubt = hand.has("ante") and EventType.ANTE not in kinds
    for unlisted_antes in (False, True) if antes_in_doubt else (False,):
        for meanings in product(*(POSTS[kind] for kind in posts)):
            yield _Reading(dict(zip(posts, meanings, strict=True)), unlisted_antes)


def _read(hand: Fields, events: Sequence[Fields], *, exporter: str, reading: _Reading) -> HandHistory:
    players = _players(hand, events)
    seated = list(players.values())
    seats = {player.number("seat"): seat for seat, player in enumerate(seated)}
    stacks = [player.amount("stack") for player in seated]
    variant = GAME_TYPES[hand.text("gameType")]
    builder = HandBuilder(names_of(list(players)), stacks, hand.amount("bigBlind"), variant, variant.limit)
    reader = EventReader(hand, builder, seats=seats, posts=reading.posts)
    if reading.unlisted_antes:
        for seat, stack in enumerate(stacks):
            builder.post(seat, min(hand.amount("ante"), stack), PostKind.ANTE)

    first_move = next(
        at
        for at, event in enumerate(events)
        if not reader.post_of(event) and event.number("type") != EventType.HAND_STARTED
    )
    for event in events[:first_move]:
        reader.follow(event)
    you = next((seat for seat, player in enumerate(seated) if player.text("id") == exporter), None)
    # The others' cards are listed if they are shown later, and must stay face down until then.
    showers = {event.number("seat") for event in events if event.has("seat") and event.has("cards")}
    for seat, player in enumerate(seated):
        if player.has("hand") and (seat == you or player.number("seat") not in showers):
            held = player.cards("hand")
            if seat == you and held and len(held) != variant.hole_cards:
                raise wrong_game(held)
            builder.deal(seat, held)
    for event in events[first_move:]:
        reader.follow(event)
    if any(event.number("type") == EventType.SEVEN_DEUCE_BOUNTY for event in events):
        reader.pay_bounty()
    note_mucks(builder, reader.payout)
    return close(
        builder,
        reader.payout,
        small_blind=hand.amount("smallBlind"),
        unit=money.UNSTATED,
        format=POKERNOW,
        id=hand.text("id" if hand.has("id") else "number"),
        button=seats.get(_dealer(hand)),
        when=When(played=_played(hand), time_zone_abbreviation=UTC),
        you=you,
    )


def _players(hand: Fields, events: Sequence[Fields]) -> dict[str, Fields]:
    """The players by `name @ id`, as the log has them, from the button's left."""
    listed = hand.each("players")
    players = {f"{player.text('name')} @ {player.text('id')}": player for player in listed}
    chairs = {name: player.number("seat") for name, player in players.items()}
    at_chair = {chair: name for name, chair in chairs.items()}
    if len(at_chair) < len(listed):
        raise Unreadable("A player or a seat is listed twice.")
    blinds = (
        event for event in events if event.number("type") in (EventType.SMALL_BLIND, EventType.BIG_BLIND)
    )
    first_blind = next((at_chair.get(event.number("seat")) for event in blinds), None)
    return {name: players[name] for name in seating(chairs, at_chair.get(_dealer(hand)), first_blind)}


def _dealer(hand: Fields) -> int:
    """The button's seat, which may be empty."""
    return hand.number("dealerSeat") if hand.has("dealerSeat") else -1


def _played(hand: Fields) -> datetime | None:
    try:
        return datetime(1970, 1, 1) + timedelta(seconds=hand.number("startedAt") // 1000)
    except (Unreadable, OverflowError):
        return None
