"""A played hand as a saved game, and back."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from games.kit.notation import parse_cards, write_cards
from games.lobby.records import Audience, Draft, Event, Json, Record, Result
from games.poker.engine import best_hand
from games.poker.engine.scene import Scene
from games.poker.engine.table import Table
from games.poker.engine.telling import Happening
from games.poker.histories import Hand, money
from games.poker.histories.hand import CARDSITE

FORMAT_VERSION = 1


def to_draft(table: Table, events: Sequence[Happening], hand_id: str) -> Draft:
    hand = table.hand
    assert hand
    assert table.positions
    players = [table.players[number] for number in hand.players]
    names = [player.name for player in players]
    small_blind, big_blind, *_ = table.stakes.forced_bets(table.hands_dealt - 1)
    setup = {
        "number": table.hands_dealt,
        "stacks": hand.stacks,
        "small_blind": small_blind,
        "big_blind": big_blind,
        "decimals": 0,
        "button": len(names) - 1 if table.positions.button in hand.chairs else None,
        "tournament": table.is_tournament,
    }
    log = [
        Event(
            event.kind,
            event.data,
            Audience.ALL if event.private_to is None else Audience.SEAT,
            event.private_to,
        )
        for event in events
    ]
    result = to_result(
        Scene.after(names, hand.stacks, [event for event in events if event.private_to is None])
    )
    title = f"Hand {table.hands_dealt:,}, blinds {small_blind:,} and {big_blind:,}"
    visitors = [player.visitor for player in players]
    return Draft("poker", "hand", FORMAT_VERSION, title, names, setup, log, result, hand_id, visitors)


def to_result(public: Scene) -> Result:
    main, board = public.awards[0], list(public.boards.get(0, ()))
    shown = list(public.places[main["awards"][0][0]].cards)
    preview: Json = {"hand": shown, "board": board, "best": []}
    winners = [place.name for place in public.places if place.won]
    text = "; ".join(award["line"] for award in public.awards[:2]) + "; …" * (len(public.awards) > 2)
    if len(shown + board) < 7:
        return Result(text, winners, preview=preview)
    best = best_hand(parse_cards(" ".join(shown + board)))
    return Result(
        f"{text} ({best.name})", winners, best.category.slug, {**preview, "best": write_cards(best.best)}
    )


def to_hand(record: Record) -> Hand:
    """As the record's reader may see it."""
    return _hand(record.names, record.setup, record.log, record.summary.created)


def as_each_saw_it(draft: Draft, played: datetime) -> Iterator[tuple[int, Hand]]:
    for seat, visitor in enumerate(draft.visitors):
        if visitor is not None:
            seen = [event for event in draft.log if event.audience is Audience.ALL or event.seat == seat]
            yield visitor, _hand(draft.names, draft.setup, seen, played)


def _hand(names: Sequence[str], setup: Json, log: Sequence[Event], played: datetime) -> Hand:
    events, stacks = [Happening(event.kind, event.data) for event in log], setup["stacks"]
    places = Scene.after(names, stacks, events).places
    return Hand(
        format=CARDSITE,
        id=str(setup["number"]),
        names=names,
        unit=money.TOURNAMENT if setup["tournament"] else money.HERE,
        events=events,
        nets=[place.stack - stack for place, stack in zip(places, stacks, strict=True)],
        played=played.replace(tzinfo=None, microsecond=0),
        you=next((event.private_to for event in events if event.private_to is not None), None),
        **{name: setup[name] for name in ("stacks", "small_blind", "big_blind", "decimals", "button")},
    )
