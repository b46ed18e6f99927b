"""Hands that came more than once. Copies add to each other, and each takes back only what it gave.

Most copies know the same, and then only the record is stored. Call these with the visitor locked.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from games.poker.histories.history import HandHistory
from games.poker.histories.merging import know_the_same, merged
from games.poker.models import HandCopy, HandRecord, Holding, KeptHand
from games.poker.repository import collection
from games.poker.repository.codecs import kept_hands, rows


class Copy(NamedTuple):
    hand: int
    batch: int | None
    """The import that gave it, or None for the table that it was played at."""
    packed: bytes | memoryview
    version: int = kept_hands.VERSION

    def unpacked(self) -> HandHistory:
        return kept_hands.unpack_hand(self.packed, self.version)


def add(copies: Sequence[Copy], seats: Mapping[int, int]) -> None:
    """Add copies of hands that are stored. Call it before their imports are made to hold them.

    `seats` are the visitor's, by hand, for those that have none yet.
    """
    numbers = {copy.hand for copy in copies}
    records = _records(numbers)
    copied = {*HandCopy.objects.filter(hand__in=numbers).values_list("hand_id", flat=True)}
    differing = {copy.hand for copy in copies if copy.hand in copied or _differ(copy, records[copy.hand])}
    _store([*of(differing - copied), *(copy for copy in copies if copy.hand in differing)])
    seatless = KeptHand.objects.filter(pk__in=seats, seat=None).values_list("pk", flat=True)
    _add_up(differing | {*seatless}, seats)


def of(numbers: Collection[int]) -> list[Copy]:
    """What each source of these hands gave."""
    stored = HandCopy.objects.filter(hand__in=numbers).order_by("pk")
    found = [Copy(*row) for row in stored.values_list("hand_id", "batch_id", "packed", "format_version")]
    records = _records({*numbers} - {copy.hand for copy in found})
    played = KeptHand.objects.filter(pk__in=records).exclude(saved=None).values_list("pk", flat=True)
    held = Holding.objects.filter(hand__in=records).order_by("pk").values_list("hand_id", "batch_id")
    return [
        *found,
        *(records[hand] for hand in played),
        *(records[hand]._replace(batch=batch) for hand, batch in held),
    ]


def take_back(numbers: Collection[int], batch: int | None) -> None:
    """Take from these hands what only one source gave. None is the table."""
    its = HandCopy.objects.filter(hand__in=numbers, batch=batch)
    changed = {*its.values_list("hand_id", flat=True)}
    its.delete()
    _add_up(changed, {})


def _differ(first: Copy, second: Copy) -> bool:
    return bytes(first.packed) != bytes(second.packed) and not know_the_same(
        first.unpacked(), second.unpacked()
    )


def _records(numbers: Collection[int]) -> dict[int, Copy]:
    stored = HandRecord.objects.filter(hand__in=numbers).values_list("hand_id", "packed", "format_version")
    return {hand: Copy(hand, None, packed, version) for hand, packed, version in stored}


def _store(copies: Sequence[Copy]) -> None:
    HandCopy.objects.bulk_create(
        HandCopy(hand_id=each.hand, batch_id=each.batch, packed=each.packed, format_version=each.version)
        for each in copies
    )


def _add_up(numbers: Collection[int], seats: Mapping[int, int]) -> None:
    """Make each hand's record the sum of its copies, and work out its row again."""
    if not numbers:
        return
    hands = defaultdict(list)
    for copy in of(numbers):
        hands[copy.hand].append(copy.unpacked())
    answers = defaultdict(set)
    for number, names in Holding.objects.filter(hand__in=numbers).values_list("hand_id", "batch__you"):
        answers[number].update(names.split("\n"))
    columns, records = {}, []
    for number, visitor, seat, told in KeptHand.objects.filter(pk__in=hands).values_list(
        "pk", "visitor_id", "seat", "told"
    ):
        hand = merged(hands[number])
        own_seat = seats.get(number) if seat is None else seat
        if told:  # The file that named the seat may be gone. Then the answers given for the others count.
            own_seat = rows.seat_named(hand, answers[number])
        columns[number] = rows.columns_of(hand, own_seat) | {"visitor_id": visitor}
        records.append(collection.to_record(hand))
        records[-1].hand_id = number
    collection.rewrite(columns)
    HandRecord.objects.bulk_create(
        records, update_conflicts=True, unique_fields=["hand"], update_fields=["format_version", "packed"]
    )
