"""Who owes whom. Debts carry over from night to night, and from season to season."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from games.kit.debts import settle_up
from games.kit.errors import InvalidInput
from games.lobby.clubs import amounts
from games.lobby.clubs.records import LARGEST_AMOUNT, MOST_PAYMENTS, Club, Debt, Night, Paged, Payment
from games.lobby.clubs.repository import members, nights, payments
from games.lobby.clubs.services.clubs import changing, require_room
from games.lobby.errors import Forbidden

UNEVEN_NIGHTS_NAMED = 5


@dataclass(frozen=True)
class Debts:
    balances: Mapping[int, int]
    """What each member is owed, or with a minus sign owes."""
    to_pay: Sequence[Debt]
    latest_payment: int
    """Its id, which a form sends back so that one payment is not marked twice."""

    @property
    def discrepancy(self) -> int:
        """What no payment can settle, since some nights do not add up."""
        return sum(self.balances.values())


def read(club: Club) -> Debts:
    """Once somebody has paid, the others' payments stay as they were listed, until the results change."""
    latest, balances = payments.latest_id(club.row), payments.balances(club.row)
    to_pay = payments.debts_last_listed(club.row)
    if not _settles(to_pay, balances):
        found, _ = settle_up({str(member): balance for member, balance in balances.items()})
        to_pay = [Debt(int(payer), int(payee), amount) for payer, payee, amount in found]
    return Debts(balances, to_pay, latest)


def _settles(debts: Sequence[Debt], balances: Mapping[int, int]) -> bool:
    """Whether paying them would leave only what cannot be settled, and would overpay nobody."""
    left = Counter(balances)
    for payer, payee, amount in debts:
        left[payer] += amount
        left[payee] -= amount
        if left[payer] > 0 or left[payee] < 0:
            return False
    return min(left.values(), default=0) >= 0 or max(left.values()) <= 0


def uneven_nights(club: Club) -> list[Night]:
    """The latest of those that add to the debts, and do not add up."""
    return nights.with_rows(club.row, payments.nights_that_do_not_add_up(club.row, UNEVEN_NIGHTS_NAMED))


def page_of_payments(club: Club, number: int, per_page: int) -> tuple[list[Payment], Paged]:
    return payments.page_of(club.row, number, per_page)


def may_mark(club: Club, payment: Debt | Payment) -> bool:
    return club.you.is_organiser or club.you.id in (payment.payer, payment.payee)


def mark_paid(club_id: str, visitor: int, paid: Debt, *, seen: int) -> None:
    """`seen` is the `latest_payment` of the page. If both of them mark one payment, it counts once."""
    if not 0 < paid.amount <= LARGEST_AMOUNT:
        message = f"A payment is more than nothing, and at most {amounts.write(LARGEST_AMOUNT)}."
        raise InvalidInput(message, code="out_of_range", field="amount")
    with changing(club_id, visitor) as club:
        if paid.payer == paid.payee or not {paid.payer, paid.payee} <= members.names_of(club.row).keys():
            raise InvalidInput("Choose two members: who paid, and who was paid.", field="payee")
        _require_may_mark(club, paid)
        if payments.is_marked_since(club.row, paid, seen):
            return
        require_room(payments.count(club.row) + 1, MOST_PAYMENTS, "payments")
        rest = [
            debt._replace(amount=debt.amount - paid.amount) if debt[:2] == paid[:2] else debt
            for debt in read(club).to_pay
        ]
        payments.add(club.row, paid, by=club.you.name, still_owed=[debt for debt in rest if debt.amount > 0])


def take_back(club_id: str, visitor: int, payment: int) -> None:
    """A payment that was marked by mistake. It stays in the list, struck out."""
    with changing(club_id, visitor) as club:
        if found := payments.read(club.row, payment):
            _require_may_mark(club, found)
            payments.take_back(found.id, by=club.you.name)


def _require_may_mark(club: Club, payment: Debt | Payment) -> None:
    if not may_mark(club, payment):
        raise Forbidden("Only the two members and the organisers can mark a payment.")
