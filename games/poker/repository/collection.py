"""Each visitor's played and imported hands."""

import json
import zlib
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, time
from typing import Any

from django.core.paginator import Paginator
from django.db import connection, transaction
from django.db.models import Count, F, FloatField, QuerySet
from django.db.models.functions import Cast

from games.lobby.errors import NotFound
from games.lobby.repository.saved import find
from games.poker.histories import Hand, facts
from games.poker.histories.search import Search
from games.poker.histories.statistics import unpack
from games.poker.models import HandRecord, KeptHand, SharedHand
from games.poker.records import HandPage, Kept, Link, Stakes

FORMAT_VERSION = 1
UNDATED = datetime(1, 1, 2, tzinfo=UTC)
AT_A_TIME = 500
OWN_COLUMNS = ["seat", "position", "combo", "net", "showdown", "facts"]
_RESULTS: dict[str, dict[str, object]] = {
    "won": {"net__gt": 0},
    "lost": {"net__lt": 0},
    "even": {"net": 0},
    "showdown": {"showdown": True},
    "disputed": {"disputed": True},
}


def pack(value: object) -> bytes:
    return zlib.compress(json.dumps(value, separators=(",", ":")).encode(), 1)


def unpacked(packed: bytes | memoryview) -> Any:
    return json.loads(zlib.decompress(packed))


def to_row(hand: Hand, visitor: int, seat: int | None = None) -> KeptHand:
    """`seat` is the visitor's, where the hand does not say."""
    seen, scale = hand.played_by(seat), 10 ** (2 - hand.decimals)
    row = KeptHand(
        visitor_id=visitor,
        digest=hand.digest,
        played=hand.played.replace(tzinfo=UTC) if hand.played else UNDATED,
        unit=hand.unit,
        big_blind=hand.big_blind * scale,
        pot=hand.pot / hand.big_blind,
        players=len(hand.names),
        disputed=hand.disputed,
        told=hand.you is not None,
        seat=seen.you,
        showdown=False,
        names="\n".join(["", *hand.names, ""]),
        facts=facts.facts_of(seen),
    )
    if seen.you is not None:
        *_, flags, _, _, row.position, _ = unpack(bytes(row.facts))[seen.you].item()
        net, cards = seen.nets[seen.you], seen.cards.get(seen.you)
        row.net, row.combo = net and net * scale, facts.combo_of(cards) if cards else None
        row.showdown = bool(flags & facts.SHOWDOWN)
    return row


def to_record(hand: Hand) -> HandRecord:
    return HandRecord(format_version=FORMAT_VERSION, packed=pack(hand.to_json()))


def add(rows: Sequence[tuple[KeptHand, HandRecord]]) -> None:
    KeptHand.objects.bulk_create([row for row, _ in rows])
    for row, record in rows:
        record.hand_id = row.pk
    HandRecord.objects.bulk_create([record for _, record in rows])


def keep_played(hand: Hand, visitor: int, saved: int, slug: str) -> None:
    row = to_row(hand, visitor)
    row.saved_id, row.digest = saved, slug  # Two hands here can be alike in all else.
    add([(row, to_record(hand))])


def drop_played(saved: int, visitor: int) -> None:
    KeptHand.objects.filter(saved_id=saved, visitor_id=visitor).delete()


def number_of_played(slug: str, visitor: int) -> int | None:
    return KeptHand.objects.filter(visitor_id=visitor, digest=slug).values_list("pk", flat=True).first()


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


def stakes(visitor: int) -> list[Stakes]:
    rows = (
        KeptHand.objects.filter(visitor_id=visitor)
        .values_list("unit", "big_blind")
        .annotate(hands=Count("*"), own=Count("seat"))
    )
    return sorted(Stakes(*row) for row in rows.order_by("big_blind", "unit"))


def page(visitor: int, search: Search, number: int, size: int) -> HandPage:
    found = Paginator(_ordered(visitor, search), size).get_page(number)
    return HandPage(
        load(list(found), visitor), found.number, found.paginator.num_pages, found.paginator.count
    )


def each(visitor: int, search: Search, most: int | None = None) -> Iterator[Kept]:
    numbers = list(_ordered(visitor, search)[:most])
    for start in range(0, len(numbers), AT_A_TIME):
        yield from load(numbers[start : start + AT_A_TIME], visitor)


def packed_facts(visitor: int, search: Search) -> bytes:
    """The oldest first."""
    return b"".join(
        [row[0] for row in _plain(_matching(visitor, search).order_by("played", "pk").values_list("facts"))]
    )


def facts_and_names(visitor: int, search: Search) -> tuple[bytes, list[str]]:
    """The names go by hand."""
    rows = _plain(_matching(visitor, search).values_list("facts", "names"))
    return b"".join([row[0] for row in rows]), [row[1] for row in rows]


def spelling(visitor: int, name: str) -> str:
    """As the hands have it, whatever case it was typed in."""
    rows = _matching(visitor, Search(player=name)).values_list("names", flat=True)[:AT_A_TIME]
    alike = {each for names in rows for each in names.split("\n") if each.casefold() == name.casefold()}
    return name if name in alike else min(alike, default=name)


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


def _plain(rows: QuerySet[KeptHand, Any]) -> list[Any]:
    """Django's own reading of rows would double the time."""
    with connection.cursor() as cursor:
        cursor.execute(*rows.query.sql_with_params())
        return list(cursor.fetchall())


def _ordered(visitor: int, search: Search) -> QuerySet[KeptHand, int]:
    rows = _matching(visitor, search)
    # Amounts in different units compare only as big blinds.
    net = F("net") if search.unit else Cast("net", FloatField()) / F("big_blind")
    first = {
        "oldest": [F("played").asc(), F("pk").asc()],
        "loss": [net.asc(nulls_last=True)],
        "win": [net.desc(nulls_last=True)],
        "pot": [(F("pot") * F("big_blind") if search.unit else F("pot")).desc()],
    }
    return rows.order_by(*first.get(search.order, ()), "-played", "-pk").values_list("pk", flat=True)


def _matching(visitor: int, search: Search) -> QuerySet[KeptHand]:
    wishes = {
        "played__gte": search.since and datetime.combine(search.since, time.min, UTC),
        "played__lte": search.until and datetime.combine(search.until, time.max, UTC),
        "played__gt": search.until and UNDATED,
        "unit": search.unit or None,
        "big_blind": search.big_blind,
        "position": search.position,
        "combo__in": search.combos,
        "players": search.players,
        "names__icontains": f"\n{search.player}\n" if search.player else None,
        "pot__gte": search.least_pot,
        "pot__lte": search.most_pot,
        "holdings__batch__slug": search.imported or None,
        **_RESULTS.get(search.result, {}),
    }
    return KeptHand.objects.filter(
        visitor_id=visitor, **{name: wish for name, wish in wishes.items() if wish is not None}
    )
