"""What members owe each other, and what they have marked as paid."""

from collections import Counter
from collections.abc import Sequence

from django.core.paginator import Paginator
from django.db.models import QuerySet, Sum

from games.lobby.clubs.models import Club, ClubNight, ClubPayment, ClubResult
from games.lobby.clubs.records import Debt, Paged, Payment


def balances(club: int) -> dict[int, int]:
    """What each member is owed, or with a minus sign owes, over all seasons."""
    results = ClubResult.objects.filter(night__in=_owed_nights(club), net__isnull=False)
    owed = Counter(
        {member: int(net) for member, net in results.values_list("member_id").annotate(Sum("net"))}
    )
    paid = ClubPayment.objects.filter(club_id=club, taken_back_by="").order_by()
    for payer, payee, amount in paid.values_list("payer_id", "payee_id").annotate(Sum("amount")):
        owed[payer] += int(amount)
        owed[payee] -= int(amount)
    return {member: owed[member] for member in sorted(owed) if owed[member]}


def nights_that_do_not_add_up(club: int, most: int) -> list[int]:
    """The rows of the latest, among those that add to the debts."""
    totals = _owed_nights(club).annotate(total=Sum("results__net", default=0)).exclude(total=0)
    return list(totals.order_by("-date", "-pk").values_list("pk", flat=True)[:most])


def _owed_nights(club: int) -> QuerySet[ClubNight]:
    return ClubNight.objects.filter(club_id=club, counts=True, adds_debts=True)


def debts_last_listed(club: int) -> list[Debt]:
    stored = Club.objects.filter(pk=club).values_list("debts", flat=True).first()
    return [Debt(payer=payer, payee=payee, amount=amount) for payer, payee, amount in stored or ()]


def add(club: int, paid: Debt, *, by: str, still_owed: Sequence[Debt]) -> None:
    ClubPayment.objects.create(
        club_id=club, payer_id=paid.payer, payee_id=paid.payee, amount=paid.amount, marked_by=by
    )
    Club.objects.filter(pk=club).update(debts=[[debt.payer, debt.payee, debt.amount] for debt in still_owed])


def is_marked_since(club: int, paid: Debt, payment: int) -> bool:
    later = ClubPayment.objects.filter(club_id=club, pk__gt=payment, taken_back_by="")
    return later.filter(payer_id=paid.payer, payee_id=paid.payee, amount=paid.amount).exists()


def take_back(payment: int, *, by: str) -> None:
    ClubPayment.objects.filter(pk=payment, taken_back_by="").update(taken_back_by=by)


def read(club: int, payment: int) -> Payment | None:
    row = ClubPayment.objects.filter(club_id=club, pk=payment).first()
    return _payment(row) if row else None


def all_of(club: int) -> list[Payment]:
    """The latest first."""
    return [_payment(row) for row in ClubPayment.objects.filter(club_id=club)]


def page_of(club: int, number: int, per_page: int) -> tuple[list[Payment], Paged]:
    page = Paginator(ClubPayment.objects.filter(club_id=club), per_page).get_page(number)
    return [_payment(row) for row in page], Paged(page.number, page.paginator.num_pages)


def latest_id(club: int) -> int:
    return ClubPayment.objects.filter(club_id=club).values_list("pk", flat=True).first() or 0


def count(club: int) -> int:
    return ClubPayment.objects.filter(club_id=club).count()


def _payment(row: ClubPayment) -> Payment:
    return Payment(
        id=row.pk,
        payer=row.payer_id,
        payee=row.payee_id,
        amount=row.amount,
        made=row.created,
        marked_by=row.marked_by,
        taken_back_by=row.taken_back_by,
    )
