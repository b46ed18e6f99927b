"""Imports. Each step is one transaction that also records that it was done, so none is lost or doubled."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef

from games.lobby.saved.repository import find, missing
from games.poker.histories import Skipped
from games.poker.histories.history import HandHistory
from games.poker.histories.reading import UnreadHand
from games.poker.models import HandImport, HandRecord, Holding, KeptHand, Piece
from games.poker.records import Chore, Import
from games.poker.repository import collection, sheets
from games.poker.repository.codecs import imports as codec
from games.poker.repository.codecs import kept_hands
from games.poker.repository.collection import AT_A_TIME

MOST_SKIPS = 1000
LISTED = 200

MOST_HANDS_SCANNED_FOR_NAMES = 20_000


class UnreadPiece(NamedTuple):
    number: int
    parts: Sequence[UnreadHand | Skipped]


def create(visitor: int, title: str) -> str:
    return HandImport.objects.create(visitor_id=visitor, title=title, format_version=codec.VERSION).slug


def add_piece(import_id: str, parts: Sequence[UnreadHand | Skipped]) -> None:
    """Store some hands, to be read later.

    It is one statement, since a transaction would keep SQLite's lock while it waited for the interpreter.
    """
    batch = find(HandImport.objects.values_list("pk", flat=True), import_id, "import")
    try:
        Piece.objects.create(batch_id=batch, packed=codec.write_piece(parts))
    except IntegrityError:
        raise missing("import") from None


def update(import_id: str, **columns: object) -> None:
    HandImport.objects.filter(slug=import_id).update(**columns)


def read(import_id: str, visitor: int | None) -> Import:
    return _record(find(HandImport.objects.filter(visitor_id=visitor or 0), import_id, "import"))


def load(import_id: str) -> Import:
    """An import without its skips, whoever owns it."""
    row = find(HandImport.objects.defer("skips"), import_id, "import")
    codec.require_known(row.format_version)
    return _record(row, skips=False)


def exists(import_id: str) -> bool:
    return HandImport.objects.filter(slug=import_id).exists()


def list_for(visitor: int, most: int | None = LISTED) -> list[Import]:
    return [
        _record(row, skips=False)
        for row in HandImport.objects.filter(visitor_id=visitor).defer("skips")[:most]
    ]


def names_of(visitor: int) -> set[str]:
    """The screen names that the visitor has said are theirs."""
    answers = HandImport.objects.filter(visitor_id=visitor).exclude(you="").values_list("you", flat=True)
    return {name for answer in answers for name in answer.split("\n")}


def common_names(import_id: str) -> list[str]:
    """The names in those of its hands that do not say who you are, the commonest first."""
    rows = KeptHand.objects.filter(holdings__batch__slug=import_id, told=False).values_list(
        "names", flat=True
    )
    counts = Counter(
        name for names in rows[:MOST_HANDS_SCANNED_FOR_NAMES] for name in names.split("\n") if name
    )
    return [name for name, _ in counts.most_common(LISTED)]


def next_piece(import_id: str) -> UnreadPiece | None:
    pieces = Piece.objects.filter(batch__slug=import_id).order_by("pk")
    row = pieces.values_list("pk", "packed", "batch__format_version").first()
    if row is None:
        return None
    number, packed, version = row
    return UnreadPiece(number, codec.read_piece(packed, version))


def store(batch: Import, read: Sequence[HandHistory | Skipped], *, piece: int, names: set[str]) -> None:
    """Store what was read from a piece, and delete the piece. If another worker was first, do nothing.

    `names` are taken for the visitor's, in hands that do not say.
    """
    hands = [each for each in read if isinstance(each, HandHistory)]
    skips = [each for each in read if isinstance(each, Skipped)]
    rows = {}
    for hand in hands:
        row = collection.to_row(hand, batch.visitor, _seat(hand, names))
        rows[row.digest] = row, collection.to_record(hand)

    with transaction.atomic():
        stored = _locked(batch.id)
        if stored.chore == Chore.DELETING or stored.visitor_id != batch.visitor:
            return
        deleted, _ = Piece.objects.filter(pk=piece).delete()
        if not deleted:
            return
        theirs = KeptHand.objects.filter(visitor_id=batch.visitor, digest__in=rows)
        known = dict(theirs.values_list("digest", "pk"))
        new = [pair for digest, pair in rows.items() if digest not in known]
        collection.add(new)
        held = [*known.values(), *(row.pk for row, _ in new)]
        Holding.objects.bulk_create(
            [Holding(batch=stored, hand_id=hand) for hand in held], ignore_conflicts=True
        )

        stored.added += len(new)
        stored.known += len(hands) - len(new)
        stored.skipped += len(skips)
        stored.skips += codec.write_skips(skips[: MOST_SKIPS - len(stored.skips)])
        stored.disputed += sum(hand.disputed for hand in hands)
        for hand in hands:
            if hand.you is None:
                _note_untold(stored, hand, names)
        stored.save()


def _note_untold(stored: HandImport, hand: HandHistory, names: set[str]) -> None:
    """Count a hand that does not say who you are, and note who you were taken for, or are likely to be."""
    stored.untold += 1
    if (seat := _seat(hand, names)) is not None:
        stored.you = "\n".join(sorted({*stored.you.split("\n"), hand.names[seat]} - {""}))
    elif hand.your_cards and not stored.likely_you:
        seat = hand.seat_that_showed_your_cards()
        if seat is not None:
            stored.likely_you = hand.names[seat]


@transaction.atomic
def begin_naming(import_id: str, names: Sequence[str]) -> None:
    """Record which names are yours. `name_some` then goes through the hands."""
    HandImport.objects.filter(slug=import_id).exclude(chore=Chore.DELETING).update(
        you="\n".join(names), chore=Chore.NAMING, named_to=0
    )


def name_some(batch: Import) -> None:
    """Give the next hands that do not say who you are the seat of `batch.you`."""
    after = find(HandImport.objects.values_list("named_to", flat=True), batch.id, "import")
    held = Holding.objects.filter(batch__slug=batch.id, hand_id__gt=after).order_by("hand_id")
    numbers = list(held.values_list("hand_id", flat=True)[:AT_A_TIME])
    untold = HandRecord.objects.filter(hand__in=numbers, hand__told=False)
    rows = []
    for number, packed, version in untold.values_list("pk", "packed", "format_version"):
        hand = kept_hands.unpack_hand(packed, version)
        row = collection.to_row(hand, batch.visitor, _seat(hand, set(batch.you)))
        row.pk = number
        rows.append(row)

    with transaction.atomic():
        stored = _locked(batch.id)
        changed_meanwhile = (
            stored.chore != Chore.NAMING
            or stored.named_to != after
            or stored.you != "\n".join(batch.you)
            or stored.visitor_id != batch.visitor
        )
        if changed_meanwhile:
            return
        sheets.discard_for(numbers)
        KeptHand.objects.bulk_create(
            rows, update_conflicts=True, unique_fields=["id"], update_fields=collection.OWN_COLUMNS
        )
        chore = Chore.NAMING if len(numbers) == AT_A_TIME else Chore.NONE
        update(batch.id, named_to=max(numbers, default=0), chore=chore)


@transaction.atomic
def delete_some(import_id: str) -> None:
    """Delete some of an import's hands and pieces. The import itself goes with the last of them."""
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
    """How many hands there are still to read, name or delete."""
    if not (row := HandImport.objects.filter(slug=import_id).defer("skips").first()):
        return 0
    unread = _record(row, skips=False).unread
    # A chore counts one more, for the step that ends it.
    if row.chore == Chore.DELETING:
        return row.holdings.count() + 1
    if row.chore == Chore.NAMING:
        return unread + row.holdings.filter(hand_id__gt=row.named_to).count() + 1
    return unread


def _seat(hand: HandHistory, names: set[str]) -> int | None:
    """The seat with one of these names, if there is just one."""
    seats = [seat for seat, name in enumerate(hand.names) if name in names]
    return seats[0] if len(seats) == 1 else None


def _locked(import_id: str) -> HandImport:
    """The import's row, locked. The lock is the visitor's, since their imports share hands."""
    visitor = find(HandImport.objects.values_list("visitor_id", flat=True), import_id, "import")
    sheets.lock(visitor)
    return find(HandImport.objects.select_for_update(), import_id, "import")


def _record(row: HandImport, *, skips: bool = True) -> Import:
    return Import(
        id=row.slug,
        visitor=row.visitor_id,
        title=row.title,
        created=row.created,
        found=row.found,
        added=row.added,
        known=row.known,
        skipped=row.skipped,
        disputed=row.disputed,
        skips=codec.read_skips(row.skips, row.format_version) if skips else [],
        untold=row.untold,
        you=row.you.split("\n") if row.you else [],
        likely_you=row.likely_you,
        chore=Chore(row.chore),
        run=row.run,
    )
