"""Each visitor's played and imported hands."""

import json
import zlib
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC
from typing import Any

from django.db import IntegrityError, transaction

from games.lobby.errors import NotFound
from games.lobby.repository.saved import find
from games.poker.histories import Hand, facts
from games.poker.histories.search import Search
from games.poker.models import HandRecord, KeptHand, SharedHand
from games.poker.records import Kept, Link
from games.poker.repository import finding, sheets

FORMAT_VERSION = 1
AT_A_TIME = 500
OWN_COLUMNS = ["seat", "combo", "facts"]


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)


def unpacked(packed: bytes | memoryview) -> Any:
    return json.loads(zlib.decompress(packed))


def to_row(hand: Hand, visitor: int, seat: int | None = None) -> KeptHand:
    """`seat` is the visitor's, where the hand does not say."""
    seen = hand.played_by(seat)
    cards = None if seen.you is None else seen.cards.get(seen.you)
    return KeptHand(
        visitor_id=visitor,
        digest=hand.digest,
        played=hand.played and hand.played.replace(tzinfo=UTC),
        unit=hand.unit,
        big_blind=hand.big_blind * 10 ** (2 - hand.decimals),
        pot=hand.pot / hand.big_blind,
        disputed=hand.disputed,
        told=hand.you is not None,
        seat=seen.you,
        combo=facts.combo_of(cards) if cards else None,
        names="\n".join(["", *hand.names, ""]),
        facts=facts.facts_of(seen),
    )


def to_record(hand: Hand) -> HandRecord:
    return HandRecord(format_version=FORMAT_VERSION, packed=pack(hand.to_json()))


def add(rows: Sequence[tuple[KeptHand, HandRecord]]) -> None:
    KeptHand.objects.bulk_create([row for row, _ in rows])
    for row, record in rows:
        record.hand_id = row.pk
    HandRecord.objects.bulk_create([record for _, record in rows])


def keep_played(hands: Mapping[int, Hand], saved: int, slug: str) -> None:
    """One hand, as each visitor saw it."""
    rows = [(to_row(hand, visitor), to_record(hand)) for visitor, hand in hands.items()]
    for row, _ in rows:
        row.saved_id = saved
    if not _added(rows):  # Two tables can see the same play in the same second.
        for row, record in rows:
            if not _added([(row, record)]):
                row.digest = slug
                add([(row, record)])


def _added(rows: Sequence[tuple[KeptHand, HandRecord]]) -> bool:
    try:
        with transaction.atomic():
            add(rows)
    except IntegrityError:
        return False
    return True


def drop_played(saved: int, visitor: int) -> None:
    """It stays while an import holds it."""
    sheets.lock(visitor)
    theirs = KeptHand.objects.filter(saved_id=saved, visitor_id=visitor)
    delete(list(theirs.filter(holdings=None).values_list("pk", flat=True)))
    theirs.update(saved=None)


def delete(numbers: Sequence[int]) -> None:
    sheets.loosen(numbers)
    KeptHand.objects.filter(pk__in=numbers).only("pk").delete()


def erase(visitor: int) -> None:
    theirs = KeptHand.objects.filter(visitor_id=visitor).values_list("pk", flat=True)
    while some := list(theirs[:AT_A_TIME]):
        with transaction.atomic():
            delete(some)


def count(visitor: int) -> int:
    return KeptHand.objects.filter(visitor_id=visitor).count()


def number_of_played(slug: str, visitor: int) -> int | None:
    return KeptHand.objects.filter(visitor_id=visitor, saved__slug=slug).values_list("pk", flat=True).first()


def read(number: int, visitor: int | None) -> Kept:
    found = load([number], visitor) if visitor and number < 2**63 else []
    if not found:
        raise NotFound("No such hand is open to you. Imported hands are private until they are shared.")
    return found[0]


def read_shared(link_id: str) -> Kept:
    return read(*find(SharedHand.objects.values_list("hand_id", "hand__visitor_id"), link_id, "hand"))


@transaction.atomic
def share(number: int, *, names_hidden: bool) -> None:
    """A link that hid the names never comes to show them: the other choice gets a new one."""
    SharedHand.objects.filter(hand_id=number, names_hidden=not names_hidden).delete()
    SharedHand.objects.get_or_create(hand_id=number, defaults={"names_hidden": names_hidden})


def unshare(number: int) -> None:
    SharedHand.objects.filter(hand_id=number).delete()


def each(visitor: int, search: Search, most: int | None = None) -> Iterator[Kept]:
    numbers = finding.numbers(visitor, search)[:most]
    for start in range(0, len(numbers), AT_A_TIME):
        yield from load(numbers[start : start + AT_A_TIME].tolist(), visitor)


def load(numbers: Sequence[int], visitor: int) -> list[Kept]:
    columns = (
        "pk",
        "visitor_id",
        "record__packed",
        "seat",
        "saved__slug",
        "shared__slug",
        "shared__names_hidden",
    )
    rows = {
        number: Kept(
            number, Hand.from_json(unpacked(packed)).played_by(seat), saved, link and Link(link, hidden)
        )
        for number, keeper, packed, seat, saved, link, hidden in KeptHand.objects.filter(
            pk__in=numbers
        ).values_list(*columns)
        if keeper == visitor
    }
    return [rows[number] for number in numbers if number in rows]
