"""A hand that was played here, as a saved game."""

from collections.abc import Iterator, Sequence
from datetime import datetime

from games.kit.money import write_amount
from games.kit.notation import parse_cards, write_cards
from games.kit.versions import require_readable
from games.lobby.records import Json
from games.lobby.saved.records import Audience, Draft, Event, Record, Result
from games.poker.engine.betting.posts import PostKind
from games.poker.engine.hand.codec import read_event, write_event
from games.poker.engine.hand.events import ExplainedPot, HandEvent, HoleCards, Post, PotPaid, seen_by
from games.poker.engine.hand.replay import ReplayState, chips_after
from games.poker.engine.ranking.hands import RankedHand
from games.poker.engine.table.moves import HandFinished
from games.poker.engine.text.narration import paid_pot_line
from games.poker.engine.variants import Variant, game_name
from games.poker.histories import money
from games.poker.histories.history import CARDSITE, HandHistory, read_game, write_game

KIND, VERSION = "hand", 1
POTS_NAMED = 2
"""In a hand's one line of result."""


def to_draft(hand: HandFinished, hand_id: str) -> Draft:
    return Draft(
        id=hand_id,
        game="poker",
        kind=KIND,
        format_version=VERSION,
        title=_title(hand),
        names=hand.names,
        visitors=hand.owners,
        setup={
            "number": hand.number,
            "stacks": list(hand.stacks),
            "small_blind": hand.blinds.small_blind,
            "big_blind": hand.blinds.big_blind,
            "decimals": hand.decimals,
            "button": hand.button,
            "tournament": hand.is_tournament,
            **write_game(hand.variant, hand.limit),
        },
        log=[_entry(event) for event in hand.events],
        result=_result(hand),
    )


def to_history(record: Record) -> HandHistory:
    """The hand as the record's reader may see it."""
    require_readable(record.format_version, newest=VERSION, what="This hand")
    events = [read_event(entry.kind, entry.data) for entry in record.log]
    return _history(record.names, record.setup, events, record.summary.created)


def as_each_saw_it(draft: Draft, played: datetime) -> Iterator[tuple[int, HandHistory]]:
    """Each visitor who played, and the hand with only the cards that they saw."""
    events = [read_event(entry.kind, entry.data) for entry in draft.log]
    for seat, visitor in enumerate(draft.visitors):
        if visitor is not None:
            yield visitor, _history(draft.names, draft.setup, seen_by(events, seat), played)


def as_spectators_saw_it(draft: Draft) -> HandHistory:
    events = [read_event(entry.kind, entry.data) for entry in draft.log]
    return _history(draft.names, draft.setup, seen_by(events, None), played=None)


def _title(hand: HandFinished) -> str:
    """`Hand 3, blinds 5 and 10`, or `Hand 4, Pot-limit Omaha, bomb pot`."""
    parts = [f"Hand {hand.number:,}"]
    if write_game(hand.variant, hand.limit):
        parts.append(game_name(hand.variant, hand.limit))
    if any(isinstance(event, Post) and event.kind is PostKind.BOMB_POT for event in hand.events):
        parts.append("bomb pot")
    else:
        small = write_amount(hand.blinds.small_blind, hand.decimals)
        parts.append(f"blinds {small} and {write_amount(hand.blinds.big_blind, hand.decimals)}")
    return ", ".join(parts)


def _entry(event: HandEvent) -> Event:
    kind, data = write_event(event)
    if isinstance(event, HoleCards):
        return Event(kind, data, Audience.SEAT, event.seat)
    return Event(kind, data)


def _history(
    names: Sequence[str], setup: Json, events: Sequence[HandEvent], played: datetime | None
) -> HandHistory:
    stacks = setup["stacks"]
    variant, limit = read_game(setup)
    return HandHistory(
        format=CARDSITE,
        id=str(setup["number"]),
        names=names,
        stacks=stacks,
        small_blind=setup["small_blind"],
        big_blind=setup["big_blind"],
        decimals=setup["decimals"],
        unit=money.TOURNAMENT if setup["tournament"] else money.HERE,
        button=setup["button"],
        events=events,
        nets=[end - start for end, start in zip(chips_after(stacks, events).stacks, stacks, strict=True)],
        played=played and played.replace(tzinfo=None, microsecond=0),
        you=next((event.seat for event in events if isinstance(event, HoleCards)), None),
        variant=variant,
        limit=limit,
    )


def _result(hand: HandFinished) -> Result:
    public = ReplayState.after(hand.names, hand.stacks, seen_by(hand.events, None))
    board = list(public.board)
    if not public.paid:  # With no small blind, all can fold to a big blind that nobody has matched.
        last = next(seat.name for seat in public.seats if not seat.out)
        return Result(f"Everybody folds to {last}", [last], preview={"hand": [], "board": board, "best": []})

    best = [_winning_hand(public, pot, hand.variant) for pot in public.paid[:POTS_NAMED]]
    lines = [
        paid_pot_line(public, number, hand.decimals) + (f" ({ranked.name})" if ranked else "")
        for number, ranked in enumerate(best)
    ]
    shown = list(public.seats[_first_winner(public.paid[0])].cards)
    if len(public.paid) > POTS_NAMED:
        lines.append("…")
    return Result(
        text="; ".join(lines),
        winners=[seat.name for seat in public.seats if seat.won],
        winning_hand=best[0].category.slug if best[0] else "",
        preview={"hand": shown, "board": board, "best": write_cards(best[0].best) if best[0] else []},
    )


def _first_winner(pot: PotPaid) -> int:
    """Those who split a pot have equal hands, so the first speaks for all."""
    return min(dict(pot.awards))


def _winning_hand(public: ReplayState, pot: PotPaid, variant: Variant) -> RankedHand | None:
    """None unless the hand was shown down, and one board decided the pot."""
    run = pot.run if isinstance(pot, ExplainedPot) else None
    cards, board = public.seats[_first_winner(pot)].cards, public.boards.get(run or 0, ())
    if not cards or len(board) < 5 or (run is None and len(public.boards) > 1):
        return None
    return variant.best_hand(parse_cards(" ".join(cards)), parse_cards(" ".join(board)))
