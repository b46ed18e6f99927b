"""Imports. Each step is one transaction that also records that it was done, so none is lost or doubled."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef

from games.lobby.saved.repository import find, missing
from games.poker.histories import Skipped
from games.poker.histories.reading import UnreadHand
from games.poker.models import HandImport, HandRecord, Holding, KeptHand, Piece
from games.poker.records import Chore, Import
from games.poker.repository import collection, copies
from games.poker.repository.codecs import imports as codec
from games.poker.repository.codecs import kept_hands
from games.poker.repository.codecs.rows import ReadHand, columns_of, seat_named
from games.poker.repository.collection import AT_A_TIME
from games.poker.repository.locks import lock_visitors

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


def next_pieces(import_id: str, most: int) -> list[int]:
    """The numbers of the first pieces."""
    return list(
        Piece.objects.filter(batch__slug=import_id).order_by("pk").values_list("pk", flat=True)[:most]
    )


def pieces(numbers: Sequence[int]) -> list[UnreadPiece]:
    found = Piece.objects.filter(pk__in=numbers).values_list("pk", "packed", "batch__format_version")
    return [UnreadPiece(number, codec.read_piece(packed, version)) for number, packed, version in found]


@transaction.atomic
def store(batch: Import, read: Sequence[ReadHand | Skipped], *, piece: int) -> None:
    """Store what was read from a piece, and delete the piece. If another worker was first, do nothing."""
    stored = _locked(batch.id)
    if stored.chore == Chore.DELETING or stored.visitor_id != batch.visitor:
        return
    deleted, _ = Piece.objects.filter(pk=piece).delete()
    if not deleted:
        return
    hands = [each for each in read if isinstance(each, ReadHand)]
    skips = [each for each in read if isinstance(each, Skipped)]
    added = _keep(hands, stored)

    stored.added += added
    stored.known += len(hands) - added
    stored.skipped += len(skips)
    stored.skips += codec.write_skips(skips[: MOST_SKIPS - len(stored.skips)])
    stored.disputed += sum(hand.columns["disputed"] for hand in hands)
    stored.untold += sum(not hand.columns["told"] for hand in hands)
    if taken_for := {hand.taken_for for hand in hands} - {""}:
        stored.you = "\n".join(sorted({*stored.you.split("\n"), *taken_for} - {""}))
    showers = (hand.showed_your_cards for hand in hands if not hand.taken_for)
    stored.likely_you = stored.likely_you or next(filter(None, showers), "")
    stored.save()


def _keep(hands: Sequence[ReadHand], batch: HandImport) -> int:
    """Store the new hands, and add the others to the copies that are there. It returns how many were new."""
    digests = [hand.columns["digest"] for hand in hands]
    theirs = KeptHand.objects.filter(visitor_id=batch.visitor_id, digest__in=digests)
    numbers = dict(theirs.values_list("digest", "pk"))
    new, again = {}, []
    for digest, hand in zip(digests, hands, strict=True):
        if digest in numbers or digest in new:
            again.append((digest, hand))
        else:
            record = HandRecord(format_version=kept_hands.VERSION, packed=hand.packed)
            new[digest] = KeptHand(visitor_id=batch.visitor_id, **hand.columns), record
    collection.add(list(new.values()))
    _hold(batch, [row.pk for row, _ in new.values()])
    if again:
        numbers |= {digest: row.pk for digest, (row, _) in new.items()}
        seats = {numbers[digest]: hand.columns["seat"] for digest, hand in again if hand.taken_for}
        copies.add([copies.Copy(numbers[digest], batch.pk, hand.packed) for digest, hand in again], seats)
        _hold(batch, {numbers[digest] for digest, _ in again})
    return len(new)


def _hold(batch: HandImport, hands: Iterable[int]) -> None:
    Holding.objects.bulk_create(
        [Holding(batch_id=batch.pk, hand_id=hand) for hand in hands], ignore_conflicts=True
    )


@transaction.atomic
def begin_naming(import_id: str, names: Sequence[str]) -> None:
    """Record which names are yours, if any is. `name_some` then goes through the hands."""
    HandImport.objects.filter(slug=import_id).exclude(chore=Chore.DELETING).update(
        you="\n".join(names), you_are_absent=not names, chore=Chore.NAMING, named_to=0
    )


def name_some(batch: Import) -> None:
    """Give the next hands that do not say who you are the seat of `batch.you`."""
    after = find(HandImport.objects.values_list("named_to", flat=True), batch.id, "import")
    held = Holding.objects.filter(batch__slug=batch.id, hand_id__gt=after).order_by("hand_id")
    numbers = list(held.values_list("hand_id", flat=True)[:AT_A_TIME])
    untold = HandRecord.objects.filter(hand__in=numbers, hand__told=False)
    records = list(untold.order_by("pk").values_list("pk", "packed", "format_version"))
    columns = {}
    for number, packed, version in records:
        hand = kept_hands.unpack_hand(packed, version)
        columns[number] = columns_of(hand, seat_named(hand, batch.you)) | {"visitor_id": batch.visitor}

    with transaction.atomic():
        stored = _locked(batch.id)
        changed_meanwhile = (
            stored.chore != Chore.NAMING
            or stored.named_to != after
            or stored.you != "\n".join(batch.you)
            or stored.visitor_id != batch.visitor
            or records != list(untold.order_by("pk").values_list("pk", "packed", "format_version"))
        )
        if changed_meanwhile:
            return
        collection.rewrite(columns)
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
    copies.take_back(held, stored.pk)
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


def _locked(import_id: str) -> HandImport:
    """The import's row, locked. The lock is the visitor's, since their imports share hands."""
    visitor = find(HandImport.objects.values_list("visitor_id", flat=True), import_id, "import")
    lock_visitors(visitor)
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
        you_are_absent=bool(row.you_are_absent),
        chore=Chore(row.chore),
        run=row.run,
    )
