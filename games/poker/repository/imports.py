"""Imports. Each step is one transaction that also records that it was done, so none is lost or doubled."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Subquery

from games.lobby.repository.saved import find, missing
from games.poker.histories import Hand, Skipped
from games.poker.histories.hand import Raw
from games.poker.models import HandImport, HandRecord, HandSheet, Holding, KeptHand, Piece, SharedHand
from games.poker.records import DELETING, NAMING, Import
from games.poker.repository import collection, sheets
from games.poker.repository.collection import AT_A_TIME

MOST_SKIPS = 1000
LISTED = 200

Raws = Sequence[tuple[str, Raw]]


def create(visitor: int, title: str) -> str:
    return HandImport.objects.create(visitor_id=visitor, title=title).slug


def add_piece(import_id: str, raws: Raws) -> None:
    """In one statement, since a transaction would keep SQLite's lock while it waited for the interpreter."""
    batch = find(HandImport.objects.values_list("pk", flat=True), import_id, "import")
    try:
        Piece.objects.create(batch_id=batch, packed=collection.pack(raws))
    except IntegrityError:
        raise missing("import") from None


def update(import_id: str, **columns: object) -> None:
    HandImport.objects.filter(slug=import_id).update(**columns)


def read(import_id: str, visitor: int | None) -> Import:
    return _record(find(HandImport.objects.filter(visitor_id=visitor or 0), import_id, "import"))


def load(import_id: str) -> Import:
    """For the work on it, whoever owns it."""
    return _record(find(HandImport.objects.defer("skips"), import_id, "import"), skips=False)


def exists(import_id: str) -> bool:
    return HandImport.objects.filter(slug=import_id).exists()


def list_for(visitor: int, most: int | None = LISTED) -> list[Import]:
    return [
        _record(row, skips=False)
        for row in HandImport.objects.filter(visitor_id=visitor).defer("skips")[:most]
    ]


def names_of(visitor: int) -> set[str]:
    """Those that the visitor has said are theirs."""
    answers = HandImport.objects.filter(visitor_id=visitor).exclude(you="").values_list("you", flat=True)
    return {name for answer in answers for name in answer.split("\n")}


def common_names(import_id: str) -> list[str]:
    """In its hands that do not say who you are, the commonest first."""
    rows = KeptHand.objects.filter(holdings__batch__slug=import_id, told=False).values_list(
        "names", flat=True
    )
    counts = Counter(name for names in rows[:20_000] for name in names.split("\n") if name)
    return [name for name, _ in counts.most_common(LISTED)]


def next_piece(import_id: str) -> tuple[int, Raws] | None:
    piece = Piece.objects.filter(batch__slug=import_id).order_by("pk").first()
    if piece is None:
        return None
    return piece.pk, [(file, Raw(*raw)) for file, raw in collection.unpacked(piece.packed)]


def store(batch: Import, piece: int, read: Sequence[Hand | Skipped], names: set[str]) -> None:
    """`names` are taken for the visitor's, in hands that do not say."""
    hands, skips = (
        [each for each in read if isinstance(each, Hand)],
        [each for each in read if isinstance(each, Skipped)],
    )
    rows = {}
    for hand in hands:
        row = collection.to_row(hand, batch.visitor, _seat(hand, names))
        rows[row.digest] = row, collection.to_record(hand)
    with transaction.atomic():
        stored = _locked(batch.id)
        if (
            stored.chore == DELETING
            or stored.visitor_id != batch.visitor
            or not Piece.objects.filter(pk=piece).delete()[0]
        ):
            return
        known = dict(
            KeptHand.objects.filter(visitor_id=batch.visitor, digest__in=rows).values_list("digest", "pk")
        )
        new = [pair for digest, pair in rows.items() if digest not in known]
        collection.add(new)
        held = [*known.values(), *(row.pk for row, _ in new)]
        Holding.objects.bulk_create(
            [Holding(batch=stored, hand_id=hand) for hand in held], ignore_conflicts=True
        )

        untold = [hand for hand in hands if hand.you is None]
        stored.added += len(new)
        stored.known += len(hands) - len(new)
        stored.skipped += len(skips)
        stored.skips += skips[: MOST_SKIPS - len(stored.skips)]
        stored.disputed += sum(hand.disputed for hand in hands)
        stored.untold += len(untold)
        for hand in untold:
            if (seat := _seat(hand, names)) is not None:
                stored.you = "\n".join(sorted({*stored.you.split("\n"), hand.names[seat]} - {""}))
            elif (
                hand.your_cards
                and not stored.likely_you
                and (seat := hand.shower_of_your_cards()) is not None
            ):
                stored.likely_you = hand.names[seat]
        stored.save()


@transaction.atomic
def begin_naming(import_id: str, names: Sequence[str]) -> None:
    HandImport.objects.filter(slug=import_id).exclude(chore=DELETING).update(
        you="\n".join(names), chore=NAMING, named_to=0
    )


def name_some(batch: Import) -> None:
    """Give the next hands that do not say who you are the seat of `batch.you`."""
    after = find(HandImport.objects.values_list("named_to", flat=True), batch.id, "import")
    held = Holding.objects.filter(batch__slug=batch.id, hand_id__gt=after).order_by("hand_id")
    numbers = list(held.values_list("hand_id", flat=True)[:AT_A_TIME])
    rows = []
    for number, packed in HandRecord.objects.filter(hand__in=numbers, hand__told=False).values_list(
        "pk", "packed"
    ):
        hand = Hand.from_json(collection.unpacked(packed))
        rows.append(collection.to_row(hand, batch.visitor, _seat(hand, {*batch.you})))
        rows[-1].pk = number
    with transaction.atomic():
        stored = _locked(batch.id)
        if (stored.chore, stored.named_to, stored.you, stored.visitor_id) != (
            NAMING,
            after,
            "\n".join(batch.you),
            batch.visitor,
        ):
            return
        sheets.loosen(numbers)
        KeptHand.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=collection.OWN_COLUMNS
        )
        update(batch.id, named_to=max(numbers, default=0), chore=NAMING * (len(numbers) == AT_A_TIME))


@transaction.atomic
def delete_some(import_id: str) -> None:
    """The import itself goes with the last of what it holds."""
    stored = _locked(import_id)
    held = list(stored.holdings.values_list("hand_id", flat=True)[:AT_A_TIME])
    pieces = list(stored.pieces.values_list("pk", flat=True)[:AT_A_TIME])
    elsewhere = Holding.objects.filter(hand=OuterRef("pk")).exclude(batch=stored)
    only_here = KeptHand.objects.filter(~Exists(elsewhere), pk__in=held).values_list("pk", "saved_id")
    collection.delete([number for number, saved in only_here if saved is None])
    stored.holdings.filter(hand_id__in=held).delete()
    Piece.objects.filter(pk__in=pieces).delete()
    if max(len(held), len(pieces)) < AT_A_TIME:
        stored.delete()


def left_to_do(import_id: str) -> int:
    """Hands to read, name or delete."""
    if not (row := HandImport.objects.filter(slug=import_id).defer("skips").first()):
        return 0
    held = (
        row.holdings.filter(hand_id__gt=row.named_to if row.chore == NAMING else 0).count() + 1
        if row.chore
        else 0
    )
    return held + (0 if row.chore == DELETING else _record(row, skips=False).unread)


@transaction.atomic
def hand_over(giver: int, taker: int) -> None:
    """All of one visitor's imports and hands go to another.

    Where both have a hand, the taker's copy stays.
    """
    sheets.lock(giver, taker)
    own = KeptHand.objects.filter(visitor_id=taker)
    twins = KeptHand.objects.filter(visitor_id=giver, digest__in=own.values("digest"))
    its_twin = Subquery(
        own.filter(
            digest=Subquery(KeptHand.objects.filter(pk=OuterRef(OuterRef("hand_id"))).values("digest"))
        ).values("pk")
    )
    for digest, saved in twins.exclude(saved=None).values_list("digest", "saved_id"):
        own.filter(digest=digest, saved=None).update(saved_id=saved)
    Holding.objects.filter(hand__in=twins).update(hand_id=its_twin)
    SharedHand.objects.filter(hand__in=twins).exclude(
        hand__digest__in=own.filter(shared__isnull=False).values("digest")
    ).update(hand_id=its_twin)
    HandSheet.objects.filter(pk__in=twins.values("sheet_id")).only("pk").delete()
    twins.only("pk").delete()
    for model in (KeptHand, HandSheet, HandImport):
        model.objects.filter(visitor_id=giver).update(visitor_id=taker)


def _seat(hand: Hand, names: set[str]) -> int | None:
    seats = [seat for seat, name in enumerate(hand.names) if name in names]
    return seats[0] if len(seats) == 1 else None


def _locked(import_id: str) -> HandImport:
    """The lock is the visitor's, since their imports share hands."""
    visitor = find(HandImport.objects.values_list("visitor_id", flat=True), import_id, "import")
    sheets.lock(visitor)
    return find(HandImport.objects.select_for_update(), import_id, "import")


def _record(row: HandImport, *, skips: bool = True) -> Import:
    own: dict[str, Any] = {
        "id": row.slug,
        "visitor": row.visitor_id,
        "skips": [Skipped(*skip) for skip in row.skips] if skips else [],
        "you": row.you.split("\n") if row.you else [],
    }
    same = {each.name: getattr(row, each.name) for each in fields(Import) if each.name not in own}
    return Import(**own, **same)
