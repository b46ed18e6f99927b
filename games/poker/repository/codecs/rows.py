"""A hand as the columns of its row. It needs no Django, so another process can work it out."""

from collections.abc import Collection, Sequence
from datetime import UTC
from typing import Any, NamedTuple

from games.poker.analysis.choices import choices_of
from games.poker.analysis.facts import combos_of, facts_of
from games.poker.engine.variants import HOLDEM
from games.poker.histories.history import HandHistory, Skipped
from games.poker.histories.reading import UnreadHand, read_part
from games.poker.repository.codecs import facts, kept_hands
from games.poker.repository.codecs.choices import write_choices

Columns = dict[str, Any]


class ReadHand(NamedTuple):
    """An imported hand, ready to be stored."""

    columns: Columns
    packed: bytes
    taken_for: str
    """In a hand that does not say who you are: the name that you were taken for, if any."""
    showed_your_cards: str
    """In such a hand too, who did."""


def columns_of(hand: HandHistory, seat: int | None = None) -> Columns:
    """What searches need of a hand. `seat` is the visitor's, where the hand does not say."""
    seen = hand.played_by(seat)
    seats, features = facts_of(seen)
    return {
        "digest": hand.digest,
        # The column wants a zone. It only sorts and filters by the file's own clock, and is never shown.
        "played": hand.played and hand.played.replace(tzinfo=UTC),
        "variant": None if hand.variant == HOLDEM else hand.variant.name,
        "unit": hand.unit,
        "big_blind": hand.in_hundredths(hand.big_blind),
        "pot": hand.pot / hand.big_blind,
        "disputed": hand.disputed,
        "told": hand.you is not None,
        "seat": seen.you,
        "combo": None if seen.you is None else combos_of(seen).get(seen.you),
        "names": "\n".join(["", *hand.names, ""]),
        "facts": facts.write_facts(seats),
        "facts_version": facts.VERSION,
        "features": features,
        "choices": write_choices(choices_of(seen)),
    }


def read_parts(parts: Sequence[UnreadHand | Skipped], names: Collection[str]) -> list[ReadHand | Skipped]:
    """Read a piece of an import. `names` are taken for the visitor's, in hands that do not say."""
    return [each if isinstance(each, Skipped) else _ready(each, names) for each in map(read_part, parts)]


def seat_named(hand: HandHistory, names: Collection[str]) -> int | None:
    """The seat with one of these names, if there is just one."""
    seats = [seat for seat, name in enumerate(hand.names) if name in names]
    return seats[0] if len(seats) == 1 else None


def _ready(hand: HandHistory, names: Collection[str]) -> ReadHand:
    seat = shower = None
    if hand.you is None:
        seat = seat_named(hand, names)
        shower = hand.seat_that_showed_your_cards() if hand.your_cards else None
    return ReadHand(
        columns=columns_of(hand, seat),
        packed=kept_hands.pack_hand(hand),
        taken_for="" if seat is None else hand.names[seat],
        showed_your_cards="" if shower is None else hand.names[shower],
    )
