"""Each visitor's played and imported hands."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from django.db import IntegrityError, transaction

from games.lobby.errors import NotFound
from games.lobby.saved.repository import find
from games.poker.analysis.search import Search
from games.poker.engine.hand.events import HandEvent
from games.poker.histories.history import HandHistory
from games.poker.models import HandRecord, HandTag, KeptHand, SharedHand
from games.poker.records import Kept, Link
from games.poker.repository import finding, sheets
from games.poker.repository.codecs import kept_hands
from games.poker.repository.codecs.rows import Columns, columns_of
from games.poker.repository.locks import lock_visitors

AT_A_TIME = 500
_REWRITTEN = ["pot", "disputed", "told", "seat", "combo", "facts", "facts_version", "features", "choices"]
"""The columns that depend on which seat is the visitor's, and on which cards are known."""
_OF_THE_FIRST_COPY = ["played", "unit", "big_blind"]
"""Copies can differ in these, as in their time zones, and the first may be deleted."""


def to_row(hand: HandHistory, visitor: int) -> KeptHand:
    """A hand's unsaved row, with what searches need."""
    return KeptHand(visitor_id=visitor, **columns_of(hand))


def to_record(hand: HandHistory) -> HandRecord:
    """The unsaved row that holds the whole of a hand."""
    return HandRecord(format_version=kept_hands.VERSION, packed=kept_hands.pack_hand(hand))


def add(rows: Sequence[tuple[KeptHand, HandRecord]]) -> None:
    KeptHand.objects.bulk_create([row for row, _ in rows])
    for row, record in rows:
        record.hand_id = row.pk
    HandRecord.objects.bulk_create([record for _, record in rows])


def keep_played(rows: Sequence[tuple[KeptHand, HandRecord]], saved: int, slug: str) -> None:
    """Store each player's copy of one saved hand."""
    for row, _ in rows:
        row.saved_id = saved
    if not _added(rows):  # Two tables can see the same play in the same second.
        for row, record in rows:
            if not _added([(row, record)]):
                row.digest = slug
                add([(row, record)])


def extend_played(saved: int, events: Sequence[HandEvent]) -> None:
    """Add what was shown after a hand to each player's copy. It changes none of the hand's facts."""
    for record in HandRecord.objects.filter(hand__saved_id=saved):
        hand = kept_hands.unpack_hand(record.packed, record.format_version)
        record.packed = kept_hands.pack_hand(replace(hand, events=[*hand.events, *events]))
        record.save(update_fields=["packed"])


def _added(rows: Sequence[tuple[KeptHand, HandRecord]]) -> bool:
    """Add the hands, or none if the visitor has one already. It returns whether they were added."""
    try:
        with transaction.atomic():
            add(rows)
    except IntegrityError:
        return False
    return True


def rewrite(columns: Mapping[int, Columns]) -> None:
    """Give stored hands new columns, by number. Each needs its `visitor_id` too."""
    sheets.discard_for(list(columns))
    KeptHand.objects.bulk_create(
        [KeptHand(pk=number, **each) for number, each in columns.items()],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=[*_REWRITTEN, *_OF_THE_FIRST_COPY],
    )


def drop_played(saved: int, visitor: int) -> list[int]:
    """Delete the visitor's copy of a saved hand, unless an import holds it too. It returns such a one."""
    lock_visitors(visitor)
    theirs = KeptHand.objects.filter(saved_id=saved, visitor_id=visitor)
    delete(list(theirs.filter(holdings=None).values_list("pk", flat=True)))
    held = list(theirs.values_list("pk", flat=True))
    theirs.update(saved=None)
    return held


def delete(numbers: Sequence[int]) -> None:
    sheets.discard_for(numbers)
    KeptHand.objects.filter(pk__in=numbers).only("pk").delete()


def erase(visitor: int) -> None:
    theirs = KeptHand.objects.filter(visitor_id=visitor).values_list("pk", flat=True)
    while some := list(theirs[:AT_A_TIME]):
        with transaction.atomic():
            delete(some)


def count(visitor: int) -> int:
    return KeptHand.objects.filter(visitor_id=visitor).count()


def number_of_played(slug: str, visitor: int) -> int | None:
    """The number of the visitor's own copy of a saved hand, if they have one."""
    return KeptHand.objects.filter(visitor_id=visitor, saved__slug=slug).values_list("pk", flat=True).first()


def read(number: int, visitor: int | None) -> Kept:
    found = load([number], visitor) if visitor and number < 2**63 else []
    if not found:
        raise NotFound("No such hand is open to you. Imported hands are private until they are shared.")
    return found[0]


def hand_numbered(number: int) -> HandHistory | None:
    """A hand, whoever has it now. None if it is gone."""
    visitor = KeptHand.objects.filter(pk=number).values_list("visitor_id", flat=True).first()
    return next((kept.hand for kept in load([number], visitor or 0)), None)


def read_shared(link_id: str) -> Kept:
    return read(*find(SharedHand.objects.values_list("hand_id", "hand__visitor_id"), link_id, "hand"))


@transaction.atomic
def share(number: int, *, names_hidden: bool) -> None:
    """Give a hand a link. One that hid the names never shows them later: the other choice gets a new one."""
    if not KeptHand.objects.select_for_update(no_key=True).filter(pk=number).values_list("pk"):
        raise NotFound("That hand has just been deleted.")
    SharedHand.objects.filter(hand_id=number, names_hidden=not names_hidden).delete()
    SharedHand.objects.get_or_create(hand_id=number, defaults={"names_hidden": names_hidden})


def unshare(number: int) -> None:
    SharedHand.objects.filter(hand_id=number).delete()


def each(visitor: int, search: Search, most: int | None = None) -> Iterator[Kept]:
    """The hands that match, in the search's order. Only a few are in memory at once."""
    numbers = finding.numbers(visitor, search)[:most]
    for start in range(0, len(numbers), AT_A_TIME):
        yield from load(numbers[start : start + AT_A_TIME].tolist(), visitor)


def load(numbers: Sequence[int], visitor: int) -> list[Kept]:
    """Those of these hands that are the visitor's, in the order given."""
    rows = KeptHand.objects.filter(pk__in=numbers).values_list(
        "pk",
        "visitor_id",
        "record__packed",
        "record__format_version",
        "seat",
        "saved__slug",
        "shared__slug",
        "shared__names_hidden",
        "note__text",
    )
    tags = defaultdict(list)
    for number, name in (
        HandTag.objects.filter(hand__in=numbers).order_by("pk").values_list("hand_id", "name")
    ):
        tags[number].append(name)
    found = {}
    for number, owner, packed, version, seat, saved, link, names_hidden, note in rows:
        if owner == visitor:
            hand = kept_hands.unpack_hand(packed, version).played_by(seat)
            found[number] = Kept(
                number,
                hand,
                saved=saved,
                link=Link(link, names_hidden) if link else None,
                note=note or "",
                tags=tags[number],
            )
    return [found[number] for number in numbers if number in found]
